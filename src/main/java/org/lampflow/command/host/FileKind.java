package org.lampflow.command.host;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.ZipFile;
import org.lampflow.io.FileErrors;
import org.lampflow.io.Npy;
import org.lampflow.io.piv.text.TextFormat;
import org.lampflow.io.piv.vectors.FileNames;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** What a file holds, as far as its first bytes tell. An output may replace only a file of its own kind. */
enum FileKind {
    MODEL("a model"), ROI_SET("a zip archive"), TIFF("a TIFF"), PNG("a PNG picture"), VALUE_ARRAY("an array of floats"),
    CODE_ARRAY("an array of integers, such as a status or a mask"), VECTOR_TABLE("a table of vectors"),
    TABLE("text"), OTHER("a file of another kind");

    private static final int HEAD_BYTES = 1 << 12;

    private final String description;

    FileKind(String description) {
        this.description = description;
    }

    /** Refuses to let the output {@code option} replace {@code file} if that is of another kind. */
    static void requireReplaceable(Option option, Path file) {
        FileKind expected = findExpected(option, file);
        FileKind actual = expected == null || !Files.isRegularFile(file) || file.toFile().length() == 0 ? expected
                : detectKind(file);
        if (actual != expected) {
            throw new LampException(Text.format("%s: %s holds %s, and would be replaced by %s. Choose another name, or "
                    + "remove that file.", option, file, actual.description, expected.description));
        }
    }

    /** Null for the formats of Export, whose writers check for an earlier export. */
    private static FileKind findExpected(Option option, Path file) {
        return option.getKey().equals("model") ? MODEL : switch (FileNames.getExtension(file)) {
            case "tif", "tiff" -> TIFF;
            case "png" -> PNG;
            case "zip" -> ROI_SET;
            case "npy" -> option.getKey().equals("status") ? CODE_ARRAY : VALUE_ARRAY;
            case "csv" -> option.hasStyle(Style.FILE_OR_DIRECTORY) ? null : TABLE;
            default -> null;
        };
    }

    static FileKind detectKind(Path file) {
        Optional<Npy> array = Npy.findHeader(file);
        if (array.isPresent()) {
            return array.get().type().getKind() == 'f' ? VALUE_ARRAY : CODE_ARRAY;
        }
        String head;
        try (InputStream in = Files.newInputStream(file)) {
            head = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
        if (head.startsWith("PK")) {
            return isModel(file) ? MODEL : ROI_SET;
        }
        return head.matches("(?s)(II[*+]\0|MM\0[*+]).*") ? TIFF : head.startsWith("\u0089PNG") ? PNG
                : head.contains("\0") ? OTHER : TextFormat.hasVectorHeader(head) ? VECTOR_TABLE : TABLE;
    }

    private static boolean isModel(Path file) {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            return zip.getEntry("manifest.json") != null;
        } catch (IOException damaged) {
            return false;
        }
    }
}
