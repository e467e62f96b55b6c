package org.lampflow.imagej.tiff;

import ij.ImagePlus;
import ij.io.FileSaver;
import ij.io.TiffDecoder;
import ij.measure.Calibration;
import ij.process.LUT;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * All of a 32-bit ImageJ TIFF but its pixels, big-endian. ImageJ's own encoder must pull a whole stack in one call,
 * whereas results arrive frame by frame.
 *
 * <p>The planes follow the head in one piece, and ImageJ finds them by their count alone. That is why such a file may
 * pass 4 GB. Smaller files end in a directory per plane, for other programs.
 */
final class TiffHeader {
    private static final short BYTE = 1;
    private static final short ASCII = 2;
    private static final short SHORT = 3;
    private static final short LONG = 4;
    private static final short RATIONAL = 5;
    private static final int[] TYPE_BYTES = {0, 1, 1, 2, 4, 8};
    private static final int SIGNATURE = 0x4d4d002a;
    private static final int FIRST_DIRECTORY = 8;
    private static final int ENTRY_BYTES = 12;
    private static final int FLOATING_POINT = 3;
    private static final long LARGEST_OFFSET = 0xffffffffL;

    private final Map<Integer, Tag> everyPlane = new TreeMap<>();
    private final Map<Integer, Tag> firstPlane = new TreeMap<>();
    private final int planes;
    private final int planeBytes;
    private final int headBytes;

    /** The image gives the size, calibration, Info text and labels. Which LUTs they are moves no offset. */
    TiffHeader(ImagePlus image, LUT[] channelLuts) {
        planes = image.getStackSize();
        planeBytes = Float.BYTES * image.getWidth() * image.getHeight();
        everyPlane.put(TiffDecoder.IMAGE_WIDTH, createIntTag(LONG, image.getWidth()));
        everyPlane.put(TiffDecoder.IMAGE_LENGTH, createIntTag(LONG, image.getHeight()));
        everyPlane.put(TiffDecoder.BITS_PER_SAMPLE, createShortTag(Float.SIZE));
        everyPlane.put(TiffDecoder.COMPRESSION, createShortTag(1));
        everyPlane.put(TiffDecoder.PHOTO_INTERP, createShortTag(1));
        everyPlane.put(TiffDecoder.STRIP_OFFSETS, createIntTag(LONG, 0));
        everyPlane.put(TiffDecoder.SAMPLES_PER_PIXEL, createShortTag(1));
        everyPlane.put(TiffDecoder.ROWS_PER_STRIP, createIntTag(LONG, image.getHeight()));
        everyPlane.put(TiffDecoder.STRIP_BYTE_COUNT, createIntTag(LONG, planeBytes));
        everyPlane.put(TiffDecoder.SAMPLE_FORMAT, createShortTag(FLOATING_POINT));
        firstPlane.putAll(everyPlane);
        firstPlane.put(TiffDecoder.IMAGE_DESCRIPTION, new Tag(ASCII, encodeDescription(image)));
        addResolution(image.getCalibration());
        addMetadata(image, channelLuts);
        int outside = firstPlane.values().stream().mapToInt(Tag::countOutsideBytes).sum();
        headBytes = FIRST_DIRECTORY + countDirectoryBytes(firstPlane) + outside;
    }

    /** Where a plane's pixels begin, or with the number of planes, where the pixels end. */
    long getOffset(int plane) {
        return headBytes + (long) plane * planeBytes;
    }

    long countFileBytes() {
        return getOffset(planes) + (hasTail() ? countTailBytes() : 0);
    }

    byte[] encodeHead() {
        ByteBuffer head = ByteBuffer.allocate(headBytes).putInt(SIGNATURE).putInt(FIRST_DIRECTORY);
        putDirectory(head, firstPlane, 0, hasTail() ? getOffset(planes) : 0);
        return head.array();
    }

    /** What follows the pixels. */
    byte[] encodeTail() {
        ByteBuffer tail = ByteBuffer.allocate((int) (countFileBytes() - getOffset(planes)));
        for (int plane = 1; tail.hasRemaining(); plane++) {
            long next = getOffset(planes) + (long) plane * countDirectoryBytes(everyPlane);
            putDirectory(tail, everyPlane, plane, plane + 1 < planes ? next : 0);
        }
        return tail.array();
    }

    private boolean hasTail() {
        return planes > 1 && getOffset(planes) + countTailBytes() < LARGEST_OFFSET
                && countTailBytes() < Integer.MAX_VALUE;
    }

    private long countTailBytes() {
        return (planes - 1L) * countDirectoryBytes(everyPlane);
    }

    private static int countDirectoryBytes(Map<Integer, Tag> tags) {
        return Short.BYTES + ENTRY_BYTES * tags.size() + Integer.BYTES;
    }

    private void putDirectory(ByteBuffer out, Map<Integer, Tag> tags, int plane, long next) {
        tags.put(TiffDecoder.STRIP_OFFSETS, createIntTag(LONG, (int) getOffset(plane)));
        int outside = out.position() + countDirectoryBytes(tags);
        out.putShort((short) tags.size());
        for (Map.Entry<Integer, Tag> entry : tags.entrySet()) {
            Tag tag = entry.getValue();
            out.putShort(entry.getKey().shortValue()).putShort(tag.type).putInt(tag.data.length / TYPE_BYTES[tag.type]);
            if (tag.countOutsideBytes() == 0) {
                out.put(tag.data).put(new byte[Integer.BYTES - tag.data.length]);
            } else {
                out.putInt(outside);
                System.arraycopy(tag.data, 0, out.array(), outside, tag.data.length);
                outside += tag.countOutsideBytes();
            }
        }
        out.putInt((int) next);
    }

    private static byte[] encodeDescription(ImagePlus image) {
        // A range of 0 to 0 leaves the choice to the channels' own.
        image.getProcessor().setMinAndMax(0, 0);
        return encodeAscii(new FileSaver(image).getDescriptionString().replace("\0", "mode=color\n\0"));
    }

    private void addResolution(Calibration calibration) {
        double x = 1 / calibration.pixelWidth;
        double y = 1 / calibration.pixelHeight;
        int denominator = (int) Math.max(1, Integer.MAX_VALUE / Math.max(1, Math.max(x, y)));
        firstPlane.put(TiffDecoder.X_RESOLUTION, createIntTag(RATIONAL, (int) Math.rint(x * denominator), denominator));
        firstPlane.put(TiffDecoder.Y_RESOLUTION, createIntTag(RATIONAL, (int) Math.rint(y * denominator), denominator));
        firstPlane.put(TiffDecoder.RESOLUTION_UNIT, createShortTag(1));
    }

    private void addMetadata(ImagePlus image, LUT[] luts) {
        String[] kinds = {"info", "labl", "rang", "luts"};
        int[] counts = {1, planes, 1, luts.length};
        ByteBuffer contents = ByteBuffer.allocate(Integer.BYTES * (1 + 2 * kinds.length)).put(encodeAscii("IJIJ"));
        for (int i = 0; i < kinds.length; i++) {
            contents.put(encodeAscii(kinds[i])).putInt(counts[i]);
        }
        List<byte[]> parts = new ArrayList<>();
        parts.add(contents.array());
        parts.add(image.getInfoProperty().getBytes(StandardCharsets.UTF_16BE));
        for (int plane = 1; plane <= planes; plane++) {
            parts.add(image.getStack().getSliceLabel(plane).getBytes(StandardCharsets.UTF_16BE));
        }
        ByteBuffer ranges = ByteBuffer.allocate(2 * Double.BYTES * luts.length);
        parts.add(ranges.array());
        for (LUT lut : luts) {
            ranges.putDouble(lut.min).putDouble(lut.max);
            parts.add(lut.getBytes());
        }
        ByteBuffer data = ByteBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
        parts.forEach(data::put);
        firstPlane.put(TiffDecoder.META_DATA_BYTE_COUNTS,
                createIntTag(LONG, parts.stream().mapToInt(part -> part.length).toArray()));
        firstPlane.put(TiffDecoder.META_DATA, new Tag(BYTE, data.array()));
    }

    private static byte[] encodeAscii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }

    private static Tag createShortTag(int value) {
        return new Tag(SHORT, ByteBuffer.allocate(Short.BYTES).putShort((short) value).array());
    }

    private static Tag createIntTag(short type, int... values) {
        ByteBuffer data = ByteBuffer.allocate(Integer.BYTES * values.length);
        data.asIntBuffer().put(values);
        return new Tag(type, data.array());
    }

    private static final class Tag {
        private final short type;
        private final byte[] data;

        Tag(short type, byte[] data) {
            this.type = type;
            this.data = data;
        }

        /** Up to four bytes stand in the entry itself. More follow the directory, at an even offset. */
        int countOutsideBytes() {
            return data.length <= Integer.BYTES ? 0 : data.length + data.length % 2;
        }
    }
}
