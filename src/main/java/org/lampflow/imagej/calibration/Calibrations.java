package org.lampflow.imagej.calibration;

import ij.ImagePlus;
import ij.measure.Calibration;
import ij.util.Tools;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Units;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/**
 * A {@link Layout} to and from an image's calibration, channel labels and Info text.
 *
 * <p>The calibration rules, since users edit it and ImageJ shifts it on cropping. But a TIFF rounds the spacing and
 * ImageJ respells units, so the Info text keeps the exact values, which count while the calibration agrees with them.
 * No method reads pixels, so an image over a virtual stack serves to describe a file.
 */
public final class Calibrations {
    /** The label of the last channel, where it holds each vector's status. */
    public static final String STATUS = "status";

    private static final String GRID_KEY = "LAMP grid (x0 y0 dx dy) = ";
    private static final String UNIT_KEY = "LAMP length unit = ";
    private static final String COMPONENTS_KEY = "LAMP components = ";
    private static final String LAYOUT_KEY = "LAMP layout (width height interval unit) = ";
    /** In pixels. ImageJ takes an origin of exactly 0 for none, and then does not shift it on cropping. */
    private static final double ALMOST_ZERO = 1e-9;
    /** A TIFF holds pixels per unit as a fraction, with six decimals or fewer. */
    private static final double ROUNDING = 2e-6;

    private Calibrations() {
    }

    /** Sets the calibration and the Info text. The record, which may be empty, says how the series was made. */
    public static void apply(Layout layout, String record, ImagePlus image) {
        image.setCalibration(calibration(layout));
        image.setProperty("Info", info(layout, record));
    }

    public static Calibration calibration(Layout layout) {
        Calibration calibration = calibration(layout.grid());
        if (!layout.unit().isEmpty()) {
            calibration.setValueUnit(layout.unit());
        }
        calibration.frameInterval = layout.interval();
        return calibration;
    }

    public static Calibration calibration(Grid grid) {
        Calibration calibration = new Calibration();
        if (grid.isCalibrated()) {
            calibration.setUnit(grid.unit());
            calibration.pixelWidth = Math.abs(grid.dx());
            calibration.pixelHeight = Math.abs(grid.dy());
            calibration.xOrigin = grid.x(0) == 0 ? ALMOST_ZERO : grid.column(0);
            calibration.yOrigin = grid.y(0) == 0 ? ALMOST_ZERO : grid.row(0);
            calibration.setInvertY(grid.yUp());
        }
        return calibration;
    }

    /** The text that Image > Show Info lists. */
    public static String info(Layout layout, String record) {
        Grid grid = layout.grid();
        return GRID_KEY + grid.x(0) + " " + grid.y(0) + " " + grid.dx() + " " + grid.dy() + "\n"
                + UNIT_KEY + grid.unit() + "\n" + COMPONENTS_KEY + String.join(",", layout.componentNames()) + "\n"
                + LAYOUT_KEY + grid.width() + " " + grid.height() + " " + layout.interval() + " " + layout.unit() + "\n"
                + record;
    }

    /** The layout that the Info text states, whatever the calibration is. Release 0.1 does not state it. */
    static Optional<Layout> readInfoLayout(ImagePlus image) {
        Matcher stated = Pattern.compile("(\\d{1,8}) (\\d{1,8}) (\\d+\\.\\d+(?:E-?\\d+)?) ?(.*)")
                .matcher(readInfoValue(image, LAYOUT_KEY));
        if (!stated.matches()) {
            return Optional.empty();
        }
        double[] exact = readExactGrid(image);
        Grid grid = new Grid(Integer.parseInt(stated.group(1)), Integer.parseInt(stated.group(2)), exact[0], exact[1],
                exact[2], exact[3], readInfoValue(image, UNIT_KEY));
        return Optional.of(new Layout(grid, List.of(readInfoValue(image, COMPONENTS_KEY).split(",")),
                stated.group(4), Double.parseDouble(stated.group(3))));
    }

    /** Whether two grids have one size and, if {@code a} states any, one spacing up to a TIFF's rounding. */
    static boolean matchesSpacing(Grid a, Grid b) {
        return a.width() == b.width() && a.height() == b.height() && (!a.isCalibrated()
                || isSameStep(Math.abs(a.dx()), Math.abs(b.dx())) && isSameStep(Math.abs(a.dy()), Math.abs(b.dy())));
    }

    private static boolean isSameStep(double step, double exactStep) {
        return Math.abs(1 / step - 1 / exactStep) <= ROUNDING * (1 + 1 / Math.abs(exactStep));
    }

    public static SeriesMetadata readMetadata(ImagePlus image) {
        return SeriesMetadata.parseText(Objects.requireNonNullElse(image.getInfoProperty(), "").lines()
                .filter(line -> Stream.of(GRID_KEY, UNIT_KEY, COMPONENTS_KEY, LAYOUT_KEY).noneMatch(line::startsWith))
                .collect(Collectors.joining("\n", "", "\n")));
    }

    /** The label of every plane of a channel, counted from 0. The channel after the components is the status. */
    public static String label(Layout layout, int channel) {
        return channel < layout.components() ? layout.componentNames().get(channel) : STATUS;
    }

    public static boolean hasStatus(ImagePlus image) {
        return image.getNChannels() > 1 && STATUS.equalsIgnoreCase(readLabel(image, image.getNChannels() - 1));
    }

    /** The length of the series. With one frame, the slices are time. */
    public static int frames(ImagePlus image) {
        if (image.getNSlices() > 1 && image.getNFrames() > 1) {
            throw new LampException(Text.format("\"%s\" has %d slices and %d frames, and LAMP works on one plane. "
                    + "Duplicate one slice, or make the components channels (Image > Properties).", image.getTitle(),
                    image.getNSlices(), image.getNFrames()));
        }
        return image.getNSlices() * image.getNFrames();
    }

    public static Layout layout(ImagePlus image) {
        return readLayout(image, hasStatus(image));
    }

    static Layout readLayout(ImagePlus image, boolean hasStatus) {
        if (image.getBitDepth() == 24) {
            throw new LampException("\"" + image.getTitle() + "\" is an RGB picture, which holds colours and not "
                    + "velocities. Open the vectors with LAMP Import PIV, or as a 32-bit stack.");
        }
        Calibration calibration = image.getCalibration();
        String unit = calibration.getValueUnit();
        int count = image.getNChannels() - (hasStatus ? 1 : 0);
        return new Layout(grid(image), readChannelNames(image, count).orElseGet(() -> Layout.usualNames(count)),
                unit == null || Calibration.DEFAULT_VALUE_UNIT.equals(unit) ? "" : unit, readInterval(calibration));
    }

    /** Where the pixels of any image lie. */
    public static Grid grid(ImagePlus image) {
        Calibration calibration = image.getCalibration();
        double dx = calibration.pixelWidth;
        double dy = (calibration.getInvertY() ? -1 : 1) * readPixelHeight(image);
        double[] exact = readExactGrid(image);
        // ImageJ has no flag for an x that points left, so only the Info text can say so.
        double[] x = resolveAxis(calibration.xOrigin, Math.copySign(dx, exact[2]), exact[0], exact[2]);
        // With y up and no origin, ImageJ counts from the bottom row.
        double yOrigin = dy < 0 && calibration.yOrigin == 0 ? image.getHeight() - 1 : calibration.yOrigin;
        double[] y = resolveAxis(yOrigin, dy, exact[1], exact[3]);
        return new Grid(image.getWidth(), image.getHeight(), x[0], y[0], x[1], y[1], readLengthUnit(image));
    }

    /** The first coordinate and the step: exact if the image was at most cropped since they were stored. */
    private static double[] resolveAxis(double origin, double step, double exactFirst, double exactStep) {
        if (!isSameStep(step, exactStep)) {
            return new double[] {origin == ALMOST_ZERO ? 0 : -origin * step, step};
        }
        double cropped = -exactFirst / exactStep - origin;
        boolean whole = Math.abs(cropped - Math.rint(cropped)) < 1e-6;
        return new double[] {whole ? exactFirst + Math.rint(cropped) * exactStep : -origin * exactStep, exactStep};
    }

    private static double[] readExactGrid(ImagePlus image) {
        double[] grid = {0, 0, 1, 1};
        String[] words = readInfoValue(image, GRID_KEY).split(" ");
        for (int i = 0; words.length == grid.length && i < grid.length; i++) {
            grid[i] = Tools.parseDouble(words[i], grid[i]);
        }
        return grid;
    }

    private static String readLengthUnit(ImagePlus image) {
        String stored = readInfoValue(image, UNIT_KEY);
        Calibration respelled = new Calibration();
        respelled.setUnit(stored);
        String unit = image.getCalibration().getUnit();
        if (unit.equals(respelled.getUnit())) {
            return stored;
        }
        return unit.matches("pixels?| ") ? "" : unit;
    }

    private static String readInfoValue(ImagePlus image, String key) {
        String info = image.getInfoProperty();
        for (String line : info == null ? new String[0] : info.split("\n")) {
            if (line.startsWith(key)) {
                return line.substring(key.length());
            }
        }
        return "";
    }

    private static double readInterval(Calibration calibration) {
        double seconds = calibration.frameInterval * Units.getSeconds(calibration.getTimeUnit());
        return Double.isNaN(seconds) ? 0 : seconds;
    }

    /** The pixel height in the unit of the pixel width. */
    private static double readPixelHeight(ImagePlus image) {
        Calibration calibration = image.getCalibration();
        double factor = Units.factor(calibration.getYUnit().trim(), calibration.getXUnit().trim());
        if (Double.isNaN(factor)) {
            throw new LampException(Text.format("\"%s\" has x in %s and y in %s. Give both in one unit (Image > "
                    + "Properties).", image.getTitle(), calibration.getXUnit(), calibration.getYUnit()));
        }
        return calibration.pixelHeight * factor;
    }

    /** The channels' labels where they are names. Labels such as "c:1/2 t:1/90" or file names are not. */
    static Optional<List<String>> readChannelNames(ImagePlus image, int count) {
        List<String> names = new ArrayList<>();
        for (int channel = 0; channel < count; channel++) {
            String label = readLabel(image, channel);
            boolean sameInNextFrame = image.getStackSize() == image.getNChannels()
                    || label.equals(readLabel(image, channel + image.getNChannels()));
            if (!label.matches("[\\p{L}\\p{N}_' ]{1,32}") || !sameInNextFrame || names.contains(label)) {
                return Optional.empty();
            }
            names.add(label);
        }
        return Optional.of(names);
    }

    private static String readLabel(ImagePlus image, int plane) {
        String label = image.getStack().getSliceLabel(plane + 1);
        return label == null ? "" : label.split("\n", 2)[0].trim();
    }
}
