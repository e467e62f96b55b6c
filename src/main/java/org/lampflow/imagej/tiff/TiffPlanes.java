package org.lampflow.imagej.tiff;

import ij.io.FileInfo;
import ij.io.ImageReader;
import ij.process.ByteProcessor;
import ij.process.ImageProcessor;
import ij.process.ShortProcessor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.InflaterOutputStream;
import org.lampflow.field.FileArrays;
import org.lampflow.io.FileErrors;

/** The pixels of a TIFF, plane by plane, for any number of threads. */
final class TiffPlanes implements AutoCloseable {
    private final Path path;
    private final FileChannel file;
    private final TiffPages.Page[] pages;
    private final long planeBytes;
    private final boolean plainFloats;

    TiffPlanes(Path path) {
        this.path = path;
        try {
            file = FileChannel.open(path);
        } catch (IOException e) {
            throw FileErrors.reading(path, e);
        }
        try {
            pages = TiffPages.readPages(path, file).toArray(new TiffPages.Page[0]);
            planeBytes = (long) getFirstPage().width * getFirstPage().height * getFirstPage().getBytesPerPixel();
            plainFloats = getFirstPage().fileType == FileInfo.GRAY32_FLOAT
                    && Arrays.stream(pages).allMatch(this::isOnePiece);
            checkLength();
        } catch (IOException e) {
            close();
            throw FileErrors.reading(path, e);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** The first page, which holds the metadata. */
    FileInfo getFirstPage() {
        return pages[0].info();
    }

    int getPlaneCount() {
        return pages.length > 1 ? pages.length : Math.max(1, getFirstPage().nImages);
    }

    /** Whether a part of a plane can be read without the rest. */
    boolean arePlainFloats() {
        return plainFloats;
    }

    /** Reads the points from start up to stop of a plane. The table, if any, calibrates 8-bit and 16-bit pixels. */
    void read(int plane, int start, int stop, float[] table, float[] into, int at) {
        try {
            if (plainFloats) {
                FileArrays.read(file, getOffset(plane) + (long) Float.BYTES * start,
                        getFirstPage().intelByteOrder ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN, into, at,
                        stop - start);
            } else {
                System.arraycopy(toFloats(decodePlane(plane), table), start, into, at, stop - start);
            }
        } catch (IOException e) {
            throw FileErrors.reading(path, e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw FileErrors.reading(path, e);
        }
    }

    private TiffPages.Page getPage(int plane) {
        return pages[pages.length > 1 ? plane : 0];
    }

    private long getOffset(int plane) {
        return getPage(plane).stripOffsets()[0] + (pages.length > 1 ? 0 : plane * planeBytes);
    }

    private boolean isOnePiece(TiffPages.Page page) {
        long[] offsets = page.stripOffsets();
        return page.info().compression == FileInfo.COMPRESSION_NONE && IntStream.range(1, offsets.length)
                .allMatch(strip -> offsets[strip] == offsets[strip - 1] + page.info().stripLengths[strip - 1]);
    }

    private void checkLength() throws IOException {
        long size = file.size();
        for (TiffPages.Page stored : pages) {
            FileInfo page = stored.info();
            long total = 0;
            for (int strip = 0; strip < page.stripLengths.length; strip++) {
                long length = Integer.toUnsignedLong(page.stripLengths[strip]);
                total += length;
                if (stored.stripOffsets()[strip] < 0 || stored.stripOffsets()[strip] > size - length || total > size) {
                    throw new EOFException();
                }
            }
            if (page.compression == FileInfo.COMPRESSION_NONE && total < planeBytes) {
                throw TiffPages.createDamageError(path);
            }
        }
        if (getPlaneCount() > pages.length && !isOnePiece(pages[0])) {
            throw TiffPages.createDamageError(path);
        }
        if (getPlaneCount() > pages.length && (size - getOffset(0)) / planeBytes < getPlaneCount()) {
            throw new EOFException();
        }
    }

    /** Gathers the plane's strips, and lets ImageJ decode them. */
    private Object decodePlane(int plane) throws IOException {
        FileInfo page = (FileInfo) getPage(plane).info().clone();
        long[] offsets = getPage(plane).stripOffsets();
        long shift = getOffset(plane) - offsets[0];
        byte[] stored = new byte[Arrays.stream(page.stripLengths).sum()];
        int[] starts = new int[page.stripLengths.length];
        int next = 0;
        for (int strip = 0; strip < starts.length; strip++) {
            starts[strip] = next;
            FileArrays.read(file, offsets[strip] + shift, stored, next, page.stripLengths[strip]);
            next += page.stripLengths[strip];
        }
        page.stripOffsets = starts;
        page.rowsPerStrip = Math.min(page.height, page.rowsPerStrip > 0 ? page.rowsPerStrip : page.height);
        CountingReader reader = new CountingReader(page);
        Object pixels;
        try {
            pixels = reader.readPixels(new ByteArrayInputStream(stored), 0);
        } catch (RuntimeException e) {
            throw TiffPages.createDamageError(path);
        }
        if (pixels == null || page.compression != FileInfo.COMPRESSION_NONE && reader.unpacked < planeBytes) {
            throw TiffPages.createDamageError(path);
        }
        return pixels;
    }

    private float[] toFloats(Object pixels, float[] table) {
        if (pixels instanceof float[]) {
            return (float[]) pixels;
        }
        ImageProcessor plane = pixels instanceof byte[]
                ? new ByteProcessor(getFirstPage().width, getFirstPage().height, (byte[]) pixels)
                : new ShortProcessor(getFirstPage().width, getFirstPage().height, (short[]) pixels, null);
        plane.setCalibrationTable(table);
        return (float[]) plane.convertToFloat().getPixels();
    }

    /** ImageJ takes a strip that unpacks short for zeros, and waits for ever on a zip stream that is cut. */
    private static final class CountingReader extends ImageReader {
        private long unpacked;

        CountingReader(FileInfo page) {
            super(page);
        }

        @Override
        public byte[] zipUncompress(byte[] strip) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (OutputStream inflater = new InflaterOutputStream(bytes)) {
                inflater.write(strip);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return counted(bytes.toByteArray());
        }

        @Override
        public byte[] lzwUncompress(byte[] strip) {
            return counted(super.lzwUncompress(strip));
        }

        @Override
        public byte[] packBitsUncompress(byte[] strip, int expected) {
            return counted(super.packBitsUncompress(strip, expected));
        }

        private byte[] counted(byte[] bytes) {
            unpacked += bytes.length;
            return bytes;
        }
    }
}
