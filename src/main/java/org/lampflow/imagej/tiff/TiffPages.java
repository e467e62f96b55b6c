package org.lampflow.imagej.tiff;

import ij.io.FileInfo;
import ij.io.TiffDecoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** Describes the pages of a TIFF for ImageJ's pixel decoder, and refuses those that it would misread. */
final class TiffPages {
    static final String RESAVE = "Save it as 32-bit from Fiji, or with tifffile.imwrite(path, "
            + "array.astype('float32'), imagej=True, metadata={'axes': 'TCYX'}), or as .npy.";
    private static final int TILE_WIDTH = 322;
    private static final int SIGNED = 2;
    private static final int FLOATING_POINT = 3;
    private static final Pattern IMAGE_COUNT = Pattern.compile("(?s)ImageJ=.*?\nimages=(\\d{1,9})");

    private final Path path;
    private final Map<Integer, TiffDirectories.Field> fields;

    private TiffPages(Path path, Map<Integer, TiffDirectories.Field> fields) {
        this.path = path;
        this.fields = fields;
    }

    /** The strips' offsets are apart from {@code info}, whose own are 32-bit. */
    record Page(FileInfo info, long[] stripOffsets) {
    }

    /** One entry per page, or one for a whole ImageJ stack that has a single directory. */
    static List<Page> readPages(Path path, FileChannel file) throws IOException {
        TiffDirectories directories = new TiffDirectories(path, file);
        List<Page> pages = new ArrayList<>();
        while (directories.hasNext()) {
            TiffPages decoder = new TiffPages(path, directories.readNext());
            Page page = decoder.decodePage(directories.getByteOrder());
            FileInfo first = (pages.isEmpty() ? page : pages.getFirst()).info;
            if (pages.isEmpty()) {
                decoder.decodeCalibration(first);
                decoder.decodeImageJMetadata(first);
            }
            if (page.info.width != first.width || page.info.height != first.height
                    || page.info.fileType != first.fileType) {
                throw createFormatError(path, "its pages differ in size or type");
            }
            pages.add(page);
        }
        if (pages.isEmpty()) {
            throw createDamageError(path);
        }
        return pages;
    }

    static LampException createFormatError(Path path, String reason) {
        return new LampException(Text.format("Cannot read %s: %s. %s", path, reason, RESAVE));
    }

    static LampException createDamageError(Path path) {
        return new LampException(path + " is damaged. Copy or save it again.");
    }

    private double readNumber(int tag, double fallback) throws IOException {
        return fields.containsKey(tag) ? fields.get(tag).readNumber() : fallback;
    }

    private long[] readIntegers(int tag) throws IOException {
        return fields.containsKey(tag) ? fields.get(tag).readIntegers() : new long[0];
    }

    private Page decodePage(ByteOrder order) throws IOException {
        if (readNumber(TiffDecoder.SAMPLES_PER_PIXEL, 1) != 1) {
            throw new LampException(path + " is an RGB picture, which holds colours and not velocities. " + RESAVE);
        }
        if (fields.containsKey(TILE_WIDTH)) {
            throw createFormatError(path, "it is stored in tiles");
        }
        FileInfo info = new FileInfo();
        info.intelByteOrder = order == ByteOrder.LITTLE_ENDIAN;
        info.width = (int) readNumber(TiffDecoder.IMAGE_WIDTH, 0);
        info.height = (int) readNumber(TiffDecoder.IMAGE_LENGTH, 0);
        info.rowsPerStrip = (int) readNumber(TiffDecoder.ROWS_PER_STRIP, info.height);
        info.fileType = decodePixelType();
        info.compression = decodeCompression(info.getBytesPerPixel());
        info.stripLengths = Arrays.stream(readIntegers(TiffDecoder.STRIP_BYTE_COUNT))
                .mapToInt(length -> Math.clamp(length, 0, Integer.MAX_VALUE)).toArray();
        long[] offsets = readIntegers(TiffDecoder.STRIP_OFFSETS);
        if (info.width < 1 || info.height < 1 || offsets.length == 0 || offsets.length != info.stripLengths.length) {
            throw createDamageError(path);
        }
        return new Page(info, offsets);
    }

    private int decodePixelType() throws IOException {
        int bitCount = (int) readNumber(TiffDecoder.BITS_PER_SAMPLE, 1);
        int format = (int) readNumber(TiffDecoder.SAMPLE_FORMAT, 1);
        if (bitCount == Float.SIZE) {
            return format == FLOATING_POINT ? FileInfo.GRAY32_FLOAT
                    : format == SIGNED ? FileInfo.GRAY32_INT : FileInfo.GRAY32_UNSIGNED;
        }
        if (bitCount == Short.SIZE && format != FLOATING_POINT) {
            return format == SIGNED ? FileInfo.GRAY16_SIGNED : FileInfo.GRAY16_UNSIGNED;
        }
        if (bitCount == Byte.SIZE && format != SIGNED) {
            return FileInfo.GRAY8;
        }
        throw createFormatError(path, "its " + bitCount
                + "-bit pixels are not unsigned 8-bit, 16-bit integers or 32-bit");
    }

    private int decodeCompression(int pixelBytes) throws IOException {
        int predictor = (int) readNumber(TiffDecoder.PREDICTOR, 1);
        if (predictor != 1 && pixelBytes == Float.BYTES) {
            throw createFormatError(path, "it is compressed with a predictor, which ImageJ decodes wrongly");
        }
        int code = (int) readNumber(TiffDecoder.COMPRESSION, 1);
        return switch (code) {
            case 0, 1 -> FileInfo.COMPRESSION_NONE;
            case 5 -> predictor == 2 ? FileInfo.LZW_WITH_DIFFERENCING : FileInfo.LZW;
            case 8, 32946 -> predictor == 2 ? FileInfo.ZIP_WITH_DIFFERENCING : FileInfo.ZIP;
            case 32773 -> FileInfo.PACK_BITS;
            default -> throw createFormatError(path, "its compression " + code + " is not LZW, deflate or PackBits");
        };
    }

    private void decodeCalibration(FileInfo info) throws IOException {
        if (fields.containsKey(TiffDecoder.IMAGE_DESCRIPTION)) {
            info.description = fields.get(TiffDecoder.IMAGE_DESCRIPTION).readText();
            Matcher imageCount = IMAGE_COUNT.matcher(info.description);
            if (imageCount.lookingAt() && info.compression == FileInfo.COMPRESSION_NONE) {
                info.nImages = Integer.parseInt(imageCount.group(1));
            }
        }
        double x = readNumber(TiffDecoder.X_RESOLUTION, 1);
        double y = readNumber(TiffDecoder.Y_RESOLUTION, 1);
        int unit = (int) readNumber(TiffDecoder.RESOLUTION_UNIT, 1);
        // 72 dots per inch is the default of programs that have no calibration.
        if (x > 0 && y > 0 && Double.isFinite(x + y) && !(unit == 2 && x == 72)) {
            info.pixelWidth = 1 / x;
            info.pixelHeight = 1 / y;
            info.unit = unit == 2 ? "inch" : unit == 3 ? "cm" : " ";
        }
    }

    /** The first block is "IJIJ" and pairs of a type and a block count. The blocks follow in that order. */
    private void decodeImageJMetadata(FileInfo info) throws IOException {
        long[] lengths = readIntegers(TiffDecoder.META_DATA_BYTE_COUNTS);
        if (lengths.length == 0 || !fields.containsKey(TiffDecoder.META_DATA)) {
            return;
        }
        ByteBuffer data = fields.get(TiffDecoder.META_DATA).readData();
        Charset charset = info.intelByteOrder ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
        List<String> labels = new ArrayList<>();
        try {
            int position = (int) lengths[0];
            int block = 1;
            for (int entry = Integer.BYTES; entry < lengths[0]; entry += 2 * Integer.BYTES) {
                String type = new String(ByteBuffer.allocate(Integer.BYTES).putInt(data.getInt(entry)).array(),
                        StandardCharsets.US_ASCII);
                for (int i = data.getInt(entry + Integer.BYTES); i > 0; i--) {
                    ByteBuffer bytes = data.slice(position, (int) lengths[block]);
                    position += (int) lengths[block++];
                    if (type.equals("info")) {
                        info.info = charset.decode(bytes).toString();
                    } else if (type.equals("labl")) {
                        labels.add(charset.decode(bytes).toString());
                    }
                }
            }
        } catch (IndexOutOfBoundsException e) {
            throw createDamageError(path);
        }
        info.sliceLabels = labels.isEmpty() ? null : labels.toArray(new String[0]);
    }
}
