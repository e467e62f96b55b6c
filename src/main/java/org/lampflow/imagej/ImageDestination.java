package org.lampflow.imagej;

import ij.ImagePlus;
import ij.ImageStack;
import java.util.Arrays;
import java.util.function.Supplier;
import org.lampflow.field.Destination;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Sink;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.imagej.calibration.StatusChannel;
import org.lampflow.task.Memory;

/** Builds a calibrated hyperstack in memory, with the status as its last channel. */
public final class ImageDestination implements Destination {
    private final String title;
    private final Supplier<SeriesMetadata> metadata;
    private ImagePlus image;

    /** {@code record} says how the series was made, and goes into the Info text. */
    public ImageDestination(String title, String record) {
        this(title, () -> SeriesMetadata.EMPTY.withProvenance(record));
    }

    /** {@code metadata} is read when the series is committed. */
    public ImageDestination(String title, Supplier<SeriesMetadata> metadata) {
        this.title = title;
        this.metadata = metadata;
    }

    public static long bytes(Layout layout, int frames) {
        return (long) Float.BYTES * frames * (layout.values() + layout.points());
    }

    /** Null until the series is committed. It is not shown yet. */
    public ImagePlus image() {
        return image;
    }

    @Override
    public Sink open(Layout layout, int frames) {
        Memory.require(bytes(layout, frames), "Holding \"" + title + "\"", "Write the result to a file");
        ImageStack stack = new ImageStack(layout.width(), layout.height());
        return new Sink() {
            @Override
            public void write(Frame frame) {
                for (int c = 0; c < layout.components(); c++) {
                    stack.addSlice(Calibrations.label(layout, c),
                            Arrays.copyOfRange(frame.values, c * layout.points(), (c + 1) * layout.points()));
                }
                float[] codes = new float[layout.points()];
                StatusChannel.encode(frame.status, codes);
                stack.addSlice(Calibrations.STATUS, codes);
            }

            @Override
            public void commit() {
                image = new ImagePlus(title, stack);
                image.setDimensions(layout.components() + 1, 1, frames);
                image.setOpenAsHyperStack(true);
                Calibrations.apply(layout, metadata.get().formatText(), image);
            }
        };
    }
}
