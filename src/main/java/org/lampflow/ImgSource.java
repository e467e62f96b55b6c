package org.lampflow;

import java.util.Arrays;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.RealType;
import net.imglib2.type.numeric.real.DoubleType;
import org.lampflow.field.FloatPrecision;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.field.StatusEvidence;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** An image of the axes (x, y, component, frame) or (x, y, frame) as a series, without a copy. */
final class ImgSource implements Source {
    private static final String AXES = "The axes are (x, y, component, frame), or (x, y, frame) for a scalar.";

    private final Planes planes;
    private final Layout layout;
    private final int channels;
    private final int frames;

    /** The calibration may be null. */
    ImgSource(RandomAccessibleInterval<? extends RealType<?>> image, boolean statusChannel, Layout calibration) {
        long[] size = image.dimensionsAsLongArray();
        if (size.length < 3 || size.length > 4 || size.length == 4 && size[2] > Layout.MAX_COMPONENTS + 1
                || Arrays.stream(size).anyMatch(length -> length < 1 || length > Integer.MAX_VALUE)) {
            throw new LampException("An image of size " + Arrays.toString(size) + " is no series. " + AXES);
        }
        channels = size.length == 4 ? (int) size[2] : 1;
        frames = (int) size[size.length - 1];
        Layout plain = Layout.uncalibrated((int) size[0], (int) size[1], channels - (statusChannel ? 1 : 0));
        layout = calibration == null ? plain : calibration;
        if (layout.width() != plain.width() || layout.height() != plain.height()
                || layout.components() != plain.components()) {
            throw new LampException("The layout is of " + layout + ", but the image has " + plain + ". " + AXES);
        }
        planes = new Planes(image);
        if (image.getType() instanceof DoubleType) {
            for (int c = 0; c < layout.components(); c++) {
                int component = c;
                FloatPrecision.requireRepresentable("The image", layout.componentNames().get(c),
                        Arrays.stream(FloatPrecision.sampleIndices(frames, FloatPrecision.SAMPLE_FRAME_COUNT))
                                .mapToObj(frame -> planes.sampleDoubles(frame * channels + component)).toList());
            }
        }
        if (!statusChannel && channels > 1 && StatusEvidence.STATUS == StatusEvidence.examineChannels(frames,
                frame -> plane(planes, frame * channels), frame -> plane(planes, (frame + 1) * channels - 1))) {
            throw new LampException("The last channel holds status codes, not a velocity. Say so with "
                    + "Lamp.options().statusChannel(true).");
        }
    }

    private float[] plane(Planes of, int index) {
        float[] values = new float[layout.points()];
        of.read(index, 0, layout.height(), values, 0);
        return values;
    }

    /** The vectors of this series that an image of the axes (x, y) or (x, y, frame) marks. */
    Mask mask(RandomAccessibleInterval<? extends RealType<?>> image) {
        long[] size = image.dimensionsAsLongArray();
        long[] fixed = {layout.width(), layout.height()};
        long[] moving = {layout.width(), layout.height(), frames};
        if (!Arrays.equals(size, fixed) && !Arrays.equals(size, moving)) {
            throw new LampException(Text.format("The mask has the size %s. For this series it must be %s, or %s with "
                    + "a plane for each frame.", Arrays.toString(size), Arrays.toString(fixed),
                    Arrays.toString(moving)));
        }
        Planes marks = new Planes(image);
        Mask mask = frame -> {
            float[] values = plane(marks, frame);
            boolean[] marked = new boolean[values.length];
            for (int point = 0; point < marked.length; point++) {
                marked[point] = Math.abs(values[point]) > 0;
            }
            return marked;
        };
        return size.length == 2 ? Mask.fixed(mask.at(0)) : mask;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public int frames() {
        return frames;
    }

    @Override
    public void read(int frame, Frame into) {
        readRows(frame, 0, layout.height(), into);
    }

    @Override
    public void readRows(int frame, int first, int end, Frame into) {
        for (int c = 0; c < layout.components(); c++) {
            planes.read(frame * channels + c, first, end, into.values, c * layout.points());
        }
        if (channels == layout.components()) {
            into.deriveStatus(first * layout.width(), end * layout.width());
            return;
        }
        float[] codes = plane(planes, frame * channels + channels - 1);
        for (int point = first * layout.width(); point < end * layout.width(); point++) {
            if (!Status.isStoredCode(codes[point])) {
                throw new LampException(Text.format("The last channel of frame %d holds %s, which is no status. Leave "
                        + "out statusChannel if it is a velocity.", frame + 1, Text.number(codes[point])));
            }
            into.status[point] = (byte) codes[point];
        }
        into.reconcile(first * layout.width(), end * layout.width());
    }

    @Override
    public boolean readsRowsCheaply() {
        return planes.isFast();
    }
}
