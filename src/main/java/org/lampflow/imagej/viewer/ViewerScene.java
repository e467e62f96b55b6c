package org.lampflow.imagej.viewer;

import ij.ImagePlus;
import ij.ImageStack;
import java.awt.Graphics2D;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Placement;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.imagej.ImageSource;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.imagej.calibration.FlipDetector;
import org.lampflow.imagej.figure.Arrows;
import org.lampflow.imagej.figure.FieldPainter;
import org.lampflow.imagej.figure.FieldStyle;
import org.lampflow.imagej.figure.RasterSurface;
import org.lampflow.imagej.figure.Viewport;
import org.lampflow.study.analysis.ContinuityCheck;
import org.lampflow.study.analysis.Dimension;
import org.lampflow.study.analysis.FlowQuantities;
import org.lampflow.study.analysis.FlowView;
import org.lampflow.study.analysis.Quantity;
import org.lampflow.study.analysis.ReferenceScales;
import org.lampflow.study.analysis.Snapshot;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * Everything that the viewer needs to draw any frame of an image under one set of settings. It holds no frame.
 *
 * @param rawView null where the series has no fills, or the raw pane is off
 * @param camera may be null
 * @param inputs the stacks that it reads, which are replaced when an image is cropped or closed
 */
record ViewerScene(ViewerSettings settings, List<Quantity> quantities, FlowView view, FlowView rawView,
        boolean hasRaw, FieldStyle style, CameraImage camera, String warning, Map<ImagePlus, Object> inputs) {
    static final double FONT_SIZE = 13;

    /** It reads the whole series if it needs a mean that {@code previous}, which may be null, does not have. */
    static ViewerScene createScene(ImagePlus image, ViewerSettings settings, ViewerScene previous, Task task) {
        Map<ImagePlus, Object> inputs = describeInputs(image);
        Source flow = new ImageSource(image);
        Layout layout = flow.layout();
        ImagePlus errorImage = Companions.findImage(image, Companions.Role.UNCERTAINTY);
        Source uncertainty = errorImage == null ? null : new ImageSource(errorImage);
        if (uncertainty != null && (uncertainty.frames() != flow.frames()
                || !Placement.sameGrid(layout, uncertainty.layout()))) {
            uncertainty = null;
        }
        ImagePlus power = Companions.findImage(image, Companions.Role.POWER);
        List<Quantity> quantities = Quantity.listQuantities(flow, uncertainty != null,
                Companions.readPowerMap(power == null ? null : new ImageSource(power), layout.grid()));
        Quantity quantity = quantities.stream().filter(known -> known.key().equalsIgnoreCase(settings.quantity()))
                .findFirst().orElse(quantities.getFirst());
        boolean isReusable = previous != null && previous.inputs.equals(inputs);
        FlowView view = createView(flow, uncertainty, settings, isReusable ? previous.view : null, task);
        List<Snapshot> sample = view.readSample();
        ImagePlus raw = Companions.findImage(image, Companions.Role.RAW);
        boolean hasRaw = raw != null || flow.getMetadata().content() == SeriesMetadata.Content.SERIES
                && layout.components() > 1 && (uncertainty != null || FlowView.hasEstimates(sample));
        FlowView rawView = !hasRaw || !settings.hasLayer(ViewerSettings.Layer.RAW) ? null : createView(
                RawView.createRawSeries(flow, raw), null, settings, isReusable ? previous.rawView : null, task);
        ReferenceScales scales = new ReferenceScales(layout);
        boolean hasVectors = Quantity.hasVectors(flow);
        Arrows arrows = !hasVectors || !settings.hasLayer(ViewerSettings.Layer.ARROWS) ? null : new Arrows(scales,
                Arrows.chooseReferenceSpeed(sample) / settings.arrowScale(), settings.arrowSpacing());
        FieldStyle style = FieldStyle.createStyle(quantity, scales, sample, settings.min(), settings.max())
                .withLayers(0, arrows, hasVectors && settings.hasLayer(ViewerSettings.Layer.STREAMLINES),
                        settings.hasLayer(ViewerSettings.Layer.HATCH));
        if (rawView != null) {
            style = style.withStatuses(FieldStyle.listStatuses(Stream.concat(sample.stream(),
                    Stream.of(rawView.readSnapshot(0))).toList()));
        }
        ImagePlus camera = Companions.findImage(image, Companions.Role.CAMERA);
        return new ViewerScene(settings.quantity().equals(quantity.key()) ? settings
                : settings.withQuantity(quantity.key()), quantities, view, rawView, hasRaw, style,
                camera == null ? null : CameraImage.placeImage(camera, layout.grid()), findWarning(image, flow),
                inputs);
    }

    private static FlowView createView(Source flow, Source uncertainty, ViewerSettings settings, FlowView previous,
            Task task) {
        Snapshot mean = settings.mode() == FlowView.Mode.INSTANTANEOUS ? null
                : previous != null && previous.mean() != null ? previous.mean()
                : Snapshot.computeMean(flow, uncertainty, task);
        return new FlowView(flow, uncertainty, settings.mode(), mean, settings.convection());
    }

    private static String findWarning(ImagePlus image, Source flow) {
        try {
            FlipDetector.requireUnflipped(image);
        } catch (LampException flipped) {
            return "ImageJ flipped this series but not u and v. Use LAMP Calibrate.";
        }
        return ContinuityCheck.findWarning(flow).isEmpty() ? ""
                : "By continuity, v may have the wrong sign.";
    }

    /** For the image and each companion, a value that changes with its shape, calibration or first plane. */
    static Map<ImagePlus, Object> describeInputs(ImagePlus image) {
        Map<ImagePlus, Object> inputs = new HashMap<>();
        ImageStack stack = image.getStack();
        inputs.put(image, List.of(Calibrations.layout(image), stack.getSize(), stack.getSize() == 1 ? 0 : stack,
                !stack.isVirtual() && stack.getPixels(1) instanceof float[] pixels ? Arrays.hashCode(pixels) : 0));
        for (Companions.Role role : Companions.Role.values()) {
            ImagePlus companion = Companions.findImage(image, role);
            if (companion != null) {
                inputs.put(companion, List.of(role, companion.getWidth(), companion.getStackSize()));
            }
        }
        return inputs;
    }

    /** Draws one pane, and returns the field that it drew. */
    Snapshot drawPane(Graphics2D graphics, Viewport viewport, int frame, boolean isRaw) {
        Snapshot snapshot = (isRaw ? rawView : view).readSnapshot(frame);
        Snapshot drawn = isRaw ? new Snapshot(snapshot.frame(), createZeroErrors(snapshot.frame())) : snapshot;
        new FieldPainter(style, viewport).drawField(new RasterSurface(graphics), drawn,
                camera == null ? null : camera.createUnderlay(frame, view.flow().frames()));
        return snapshot;
    }

    private static float[] createZeroErrors(Frame frame) {
        float[] errors = new float[frame.values.length];
        for (int i = 0; i < errors.length; i++) {
            // NaN stays NaN.
            errors[i] = 0 * frame.values[i];
        }
        return errors;
    }

    /** The position, the velocity with its error bars, and the status of one vector. */
    String formatReadout(Snapshot snapshot, int column, int row) {
        Layout layout = view.getLayout();
        Grid grid = layout.grid();
        if (column < 0 || row < 0 || column >= grid.width() || row >= grid.height()) {
            return "";
        }
        int point = row * grid.width() + column;
        StringJoiner text = new StringJoiner(",  ");
        text.add(Text.format("x = %s, y = %s %s", Text.formatCoordinate(grid.x(column), grid.dx(), 2),
                Text.formatCoordinate(grid.y(row), grid.dy(), 2), grid.unit()).trim());
        int velocityCount = FlowQuantities.countVelocities(layout);
        for (int component = 0; component < velocityCount; component++) {
            int index = component * grid.points() + point;
            boolean hasErrorBar = snapshot.deviations() != null && snapshot.deviations()[index] > 0;
            text.add((layout.componentNames().get(component) + " = " + Text.number(snapshot.frame().values[index])
                    + (hasErrorBar ? " \u00b1 " + Text.number(snapshot.deviations()[index]) : "") + " "
                    + (component + 1 < velocityCount ? "" : Dimension.VELOCITY.getUnit(layout))).trim());
        }
        Quantity quantity = style.quantity();
        if (quantities.indexOf(quantity) >= velocityCount && !style.showsStatus() && !quantity.key().equals("error")) {
            text.add((quantity.key() + " = " + Text.number(style.computePlane(snapshot)[point]) + " "
                    + quantity.dimension().getUnit(layout)).trim());
        }
        return text.add(Status.name(snapshot.frame().status[point])).toString();
    }
}
