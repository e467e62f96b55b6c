package org.lampflow;

import java.util.Arrays;
import net.imglib2.Cursor;
import net.imglib2.RandomAccess;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.img.array.ArrayImg;
import net.imglib2.img.basictypeaccess.array.FloatArray;
import net.imglib2.img.planar.PlanarImg;
import net.imglib2.type.numeric.RealType;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.util.IntervalIndexer;
import net.imglib2.view.Views;
import org.lampflow.field.FloatPrecision;

/** Reads the x-y planes of an image, which are counted through its other axes in order. */
final class Planes {
    private final RandomAccessibleInterval<? extends RealType<?>> image;
    private final int width;
    private final int points;
    private final boolean floatArrays;

    Planes(RandomAccessibleInterval<? extends RealType<?>> image) {
        this.image = image;
        width = (int) image.dimension(0);
        points = width * (int) image.dimension(1);
        floatArrays = (image instanceof ArrayImg || image instanceof PlanarImg)
                && image.getType().getClass() == FloatType.class && storage(0).getClass() == FloatArray.class;
    }

    /** Whether reading is a copy of arrays. */
    boolean isFast() {
        return floatArrays;
    }

    /** Copies the rows from first up to end to their places in an array, in which the plane starts at the offset. */
    void read(int plane, int first, int end, float[] into, int offset) {
        int start = first * width;
        int length = (end - first) * width;
        if (floatArrays) {
            System.arraycopy(((FloatArray) storage(plane)).getCurrentStorageArray(),
                    (image instanceof ArrayImg ? plane * points : 0) + start, into, offset + start, length);
            return;
        }
        long[] min = new long[image.numDimensions()];
        IntervalIndexer.indexToPositionWithOffset((long) plane * points + start, image.dimensionsAsLongArray(),
                image.minAsLongArray(), min);
        long[] max = min.clone();
        max[0] += width - 1;
        max[1] += end - first - 1;
        Cursor<? extends RealType<?>> cursor = Views.flatIterable(Views.interval(image, min, max)).cursor();
        for (int i = 0; i < length; i++) {
            into[offset + start + i] = cursor.next().getRealFloat();
        }
    }

    /** Evenly spaced values of a plane, in full precision. */
    double[] sampleDoubles(int plane) {
        RandomAccess<? extends RealType<?>> access = image.randomAccess();
        return Arrays.stream(FloatPrecision.sampleIndices(points, FloatPrecision.MAX_SAMPLE_LENGTH))
                .mapToDouble(point -> {
                    IntervalIndexer.indexToPositionForInterval((long) plane * points + point, image, access);
                    return access.get().getRealDouble();
                }).toArray();
    }

    private Object storage(int plane) {
        return image instanceof ArrayImg ? ((ArrayImg<?, ?>) image).update(null)
                : ((PlanarImg<?, ?>) image).getPlane(plane);
    }
}
