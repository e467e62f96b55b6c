package org.lampflow;

import java.util.function.BiFunction;
import net.imglib2.img.Img;
import net.imglib2.img.basictypeaccess.array.ByteArray;
import net.imglib2.img.basictypeaccess.array.FloatArray;
import net.imglib2.img.planar.PlanarImg;
import net.imglib2.img.planar.PlanarImgs;
import net.imglib2.type.numeric.integer.UnsignedByteType;
import net.imglib2.type.numeric.real.FloatType;
import org.lampflow.field.Destination;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Sink;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Text;

/**
 * A series with its error bars, the status of each vector, and what the job chose and found.
 *
 * @param <R> the job's report
 */
public abstract sealed class SeriesResult<R> permits Result, StitchResult {
    private final Written filled;
    private final Written deviations;
    private final R report;

    /** Runs the job, which is given the destinations of the filled series and of its error bars. */
    SeriesResult(int axes, boolean errorBars, BiFunction<Destination, Destination, R> job) {
        filled = new Written(axes, true);
        deviations = errorBars ? new Written(axes, false) : null;
        report = job.apply(filled, deviations);
    }

    /** The series, with the input's axes and without a status channel. */
    public Img<FloatType> filled() {
        return filled.values;
    }

    /** The standard deviation of each value of {@link #filled}; 0 where it is kept as measured. */
    public Img<FloatType> uncertainty() {
        if (deviations == null) {
            throw new LampException("This result has no error bars. Leave out uncertainty(false) to get them.");
        }
        return deviations.values;
    }

    /** With the axes (x, y, frame): 0 measured, 1 gap, 2 solid, 3 filled, 4 interpolated, 5 replaced. */
    public Img<UnsignedByteType> status() {
        return filled.status;
    }

    /** The grid and the units. */
    public Layout layout() {
        return filled.layout;
    }

    public R report() {
        return report;
    }

    /** Keeps a series in planar images, which unlike a single array hold any number of frames. */
    private static final class Written implements Destination {
        private final int axes;
        private final boolean withStatus;
        private Layout layout;
        private PlanarImg<FloatType, FloatArray> values;
        private PlanarImg<UnsignedByteType, ByteArray> status;

        Written(int axes, boolean withStatus) {
            this.axes = axes;
            this.withStatus = withStatus;
        }

        @Override
        public Sink open(Layout shape, int frames) {
            int points = shape.points();
            Memory.require(frames * ((long) Float.BYTES * shape.values() + points),
                    "Holding " + Text.count(frames, "frame"), "Use fewer frames, set uncertainty(false)");
            layout = shape;
            values = axes == 3 ? PlanarImgs.floats(shape.width(), shape.height(), frames)
                    : PlanarImgs.floats(shape.width(), shape.height(), shape.components(), frames);
            status = withStatus ? PlanarImgs.unsignedBytes(shape.width(), shape.height(), frames) : null;
            return new Sink() {
                private int written;

                @Override
                public void write(Frame frame) {
                    for (int c = 0; c < shape.components(); c++) {
                        System.arraycopy(frame.values, c * points,
                                values.getPlane(written * shape.components() + c).getCurrentStorageArray(), 0, points);
                    }
                    if (withStatus) {
                        System.arraycopy(frame.status, 0, status.getPlane(written).getCurrentStorageArray(), 0, points);
                    }
                    written++;
                }

                @Override
                public void commit() {
                    // A job that fails leaves no Result, so nothing half written can be seen.
                }
            };
        }
    }
}
