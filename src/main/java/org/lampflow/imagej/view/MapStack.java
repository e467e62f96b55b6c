package org.lampflow.imagej.view;

import ij.ImagePlus;
import ij.ImageStack;
import ij.io.FileSaver;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.io.AtomicFile;

/** Maps of one quantity under different settings, as the labelled slices of a calibrated 32-bit image. */
public final class MapStack {
    private final Layout layout;
    private final List<String> labels = new ArrayList<>();
    private final List<float[]> maps = new ArrayList<>();

    public MapStack(Grid grid, String quantity) {
        layout = new Layout(grid, List.of(quantity), "", 0);
    }

    /** The values are ordered (y, x). */
    public void addMap(String label, float[] values) {
        labels.add(label);
        maps.add(values);
    }

    /** The record says how the maps were made. */
    public ImagePlus createImage(String title, String record) {
        ImageStack stack = new ImageStack(layout.width(), layout.height());
        for (int i = 0; i < maps.size(); i++) {
            stack.addSlice(labels.get(i), maps.get(i));
        }
        ImagePlus image = new ImagePlus(title, stack);
        image.setIgnoreGlobalCalibration(true);
        Calibrations.apply(layout, record, image);
        image.setLut(ColourScale.fitViridisToExtremes(maps.toArray(new float[0][])).createLut());
        return image;
    }

    /** Writes a 32-bit TIFF with a slice for each map. */
    public void writeTiff(Path path, String record) {
        byte[] tiff = new FileSaver(createImage("", record)).serialize();
        AtomicFile.write(path, stream -> stream.write(tiff));
    }

    /** A series of one component, with a frame for each map. */
    public Source toSeries() {
        return new Series(layout, maps.stream().map(map -> {
            Frame frame = new Frame(layout);
            System.arraycopy(map, 0, frame.values, 0, map.length);
            frame.deriveStatus();
            return frame;
        }).toList());
    }
}
