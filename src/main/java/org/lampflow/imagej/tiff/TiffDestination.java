package org.lampflow.imagej.tiff;

import ij.IJ;
import ij.ImagePlus;
import ij.process.LUT;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Supplier;
import org.lampflow.field.Destination;
import org.lampflow.field.FileArrays;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Sink;
import org.lampflow.imagej.calibration.Calibrations;
import org.lampflow.imagej.calibration.StatusChannel;
import org.lampflow.imagej.view.Displays;
import org.lampflow.io.AtomicFile;
import org.lampflow.task.LampException;

/** Writes a calibrated 32-bit ImageJ hyperstack of any size, frame by frame, with the status as its last channel. */
public final class TiffDestination implements Destination {
    private static final int SAMPLES = 8192;
    /** Its multiples spread evenly over a frame of any width. */
    private static final double GOLDEN_RATIO = 1.618033988749895;

    private final Path path;
    private final Supplier<SeriesMetadata> metadata;

    /** {@code record} says how the series was made, and goes into the Info text. */
    public TiffDestination(Path path, String record) {
        this(path, () -> SeriesMetadata.EMPTY.withProvenance(record));
    }

    /**
     * Refuses a target that cannot be written, before any work is done. {@code metadata} is read again when the series
     * is committed, and its text must keep its length.
     */
    public TiffDestination(Path path, Supplier<SeriesMetadata> metadata) {
        AtomicFile.checkWritable(path);
        this.path = path;
        this.metadata = metadata;
    }

    /** The committed file as a virtual hyperstack, which holds one plane in memory. It is not shown yet. */
    public ImagePlus openVirtual() {
        ImagePlus image = IJ.openVirtual(path.toAbsolutePath().toString());
        if (image == null) {
            throw new LampException("Cannot open " + path + " again. Check that it has not been moved.");
        }
        return image;
    }

    @Override
    public Sink open(Layout layout, int frames) {
        int channels = layout.components() + 1;
        ImagePlus image = DescribedStack.createImage("", layout.width(), layout.height(), channels * frames,
                plane -> Calibrations.label(layout, plane % channels));
        image.setDimensions(channels, 1, frames);
        image.setOpenAsHyperStack(true);
        Calibrations.apply(layout, metadata.get().formatText(), image);
        AtomicFile file = new AtomicFile(path);
        try {
            return new Writer(file, image, layout);
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private final class Writer implements Sink {
        private final AtomicFile file;
        private final ImagePlus image;
        private final Layout layout;
        private final TiffHeader header;
        private final int channels;
        private final int frames;
        private final float[] codes;
        /** Values from all over the series, for each component's colours. */
        private final float[][] samples;
        private int written;

        Writer(AtomicFile file, ImagePlus image, Layout layout) {
            this.file = file;
            this.image = image;
            this.layout = layout;
            channels = image.getNChannels();
            frames = image.getNFrames();
            codes = new float[layout.points()];
            samples = new float[layout.components()][SAMPLES];
            LUT[] placeholders = new LUT[channels];
            Arrays.fill(placeholders, Displays.createStatusLut());
            header = new TiffHeader(image, placeholders);
            file.requireSpace(header.countFileBytes());
        }

        @Override
        public void write(Frame frame) {
            StatusChannel.encode(frame.status, codes);
            sampleValues(frame);
            int plane = channels * written++;
            try {
                FileArrays.write(file.channel(), header.getOffset(plane), ByteOrder.BIG_ENDIAN, frame.values);
                FileArrays.write(file.channel(), header.getOffset(plane + channels - 1), ByteOrder.BIG_ENDIAN, codes);
            } catch (IOException e) {
                throw file.failure(e);
            }
        }

        private void sampleValues(Frame frame) {
            for (long i = (long) written * SAMPLES / frames; i < (written + 1L) * SAMPLES / frames; i++) {
                int point = (int) (i * GOLDEN_RATIO % 1 * layout.points());
                for (int c = 0; c < samples.length; c++) {
                    samples[c][(int) i] = frame.values[c * layout.points() + point];
                }
            }
        }

        @Override
        public void commit() {
            if (written != frames) {
                throw new IllegalStateException(written + " frames were written, and " + frames + " announced.");
            }
            LUT[] luts = new LUT[channels];
            Arrays.setAll(luts, c -> c == samples.length ? Displays.createStatusLut()
                    : Displays.chooseScale(Calibrations.label(layout, c), samples[c]).createLut());
            Calibrations.apply(layout, metadata.get().formatText(), image);
            byte[] head = new TiffHeader(image, luts).encodeHead();
            if (head.length != header.getOffset(0)) {
                throw new IllegalStateException("The metadata changed its length while " + path + " was written.");
            }
            byte[] tail = header.encodeTail();
            try {
                FileArrays.write(file.channel(), 0, head, head.length);
                FileArrays.write(file.channel(), header.getOffset(channels * frames), tail, tail.length);
            } catch (IOException e) {
                throw file.failure(e);
            }
            file.commit();
        }

        @Override
        public void close() {
            file.close();
        }
    }
}
