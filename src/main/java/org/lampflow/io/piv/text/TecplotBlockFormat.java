package org.lampflow.io.piv.text;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.lampflow.field.Grid;
import org.lampflow.io.piv.vectors.FileBuffer;
import org.lampflow.io.piv.vectors.ReadOptions;
import org.lampflow.io.piv.vectors.VectorFile;
import org.lampflow.io.piv.vectors.VectorFormat;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Text;

/** Tecplot text in block format, which lists one variable after another. It is transposed into point format. */
public final class TecplotBlockFormat implements VectorFormat {
    private static final Pattern BLOCK = Pattern.compile("(?i)\\b(F|DATAPACKING)\\s*=\\s*BLOCK");
    private static final Pattern DATA_LINE = Pattern.compile("(?i)[\\s,;]*+([-+.\\d]|nan\\b)");
    private static final Pattern REPETITION = Pattern.compile("(\\d{1,8})\\*(.+)");
    private static final Pattern SHARED_VARIABLES = Pattern.compile("(?i)\\b(?:VARSHARELIST|D)\\s*=\\s*\\(([^)]*)\\)");
    private static final Pattern INDEX_RANGE = Pattern.compile("(?<![=\\d])(\\d{1,4})(?:-(\\d{1,4}))?");
    /** The header of the first zone ends within this many bytes. */
    private static final int SEARCH_BYTES = 1 << 13;
    private static final int BYTES_PER_TOKEN = 96;

    @Override
    public boolean matchesHead(FileBuffer file) {
        String head = new String(file.getBytes(), 0, Math.min(SEARCH_BYTES, file.getLength()), StandardCharsets.UTF_8);
        return (head.contains("BLOCK") || head.contains("lock")) && head.lines()
                .anyMatch(line -> !line.startsWith("#") && BLOCK.matcher(line).find());
    }

    @Override
    public VectorFile openFile(FileBuffer file, ReadOptions options) throws IOException {
        file.readRest();
        Path path = file.getPath();
        Memory.require(8L * file.getLength(), "Reading " + path, "Write one file per frame");
        List<String> lines = new String(file.getBytes(), 0, file.getLength(), StandardCharsets.UTF_8).lines()
                .filter(line -> !line.matches("[\\s,;]*")).toList();
        StringBuilder rows = new StringBuilder();
        List<List<String>> variables = new ArrayList<>();
        for (int start = 0; start < lines.size();) {
            options.task().checkCancelled();
            int dataStart = skipLines(lines, start, false);
            int end = skipLines(lines, dataStart, true);
            String header = String.join("\n", lines.subList(start, dataStart));
            rows.append(header).append('\n');
            if (start == 0) {
                variables.addAll(Collections.nCopies(Header.findTecplotVariables(header).size(), List.of()));
            }
            if (end > dataStart) {
                parseZone(path, header, lines.subList(dataStart, end), variables);
                for (int point = 0; point < variables.getFirst().size(); point++) {
                    for (List<String> variable : variables) {
                        rows.append(variable.get(point)).append(' ');
                    }
                    rows.append('\n');
                }
            }
            start = end;
        }
        byte[] bytes = rows.append('\n').toString().getBytes(StandardCharsets.UTF_8);
        Header header = Header.findInBytes(bytes, bytes.length - 1);
        if (header == null) {
            return null;
        }
        header.bytes = bytes;
        header.length = bytes.length - 1;
        return new TextVectors(path + " (transposed to point format)", header, new TableParser(), options, () -> { });
    }

    private static int skipLines(List<String> lines, int start, boolean data) {
        int end = start;
        while (end < lines.size() && DATA_LINE.matcher(lines.get(end)).lookingAt() == data) {
            end++;
        }
        return end;
    }

    /** Replaces the values of each variable that the zone does not share with the zone before it. */
    private static void parseZone(Path path, String header, List<String> lines, List<List<String>> variables) {
        double pointCount = HeaderFields.findVectorCount(header);
        if (HeaderFields.isVolume(header) || !(pointCount >= 1 && pointCount <= Grid.MAX_POINTS) || variables.isEmpty()
                || header.toUpperCase(Locale.ROOT).contains("CELLCENTERED")) {
            throw new LampException(path + " has a block zone that is a volume, is cell-centred, or lacks VARIABLES, "
                    + "I or J. Export one ordered plane with values at its nodes.");
        }
        BitSet shared = findSharedVariables(header);
        int[] stored = IntStream.range(0, variables.size())
                .filter(i -> !shared.get(i) || variables.get(i).size() != pointCount).toArray();
        int count = (int) pointCount;
        long expectedCount = (long) count * stored.length;
        // A comma is a decimal mark if the count is right without splitting at it.
        List<String> tokens = splitTokens(path, lines, "[\\s;]+", expectedCount);
        if (tokens.size() != expectedCount) {
            tokens = splitTokens(path, lines, "[\\s;,]+", expectedCount);
        }
        if (tokens.size() != expectedCount) {
            throw new LampException(Text.format("%s: a block zone announces %d values, and holds %s. The file is cut "
                    + "short or damaged: copy or export it again.", path, expectedCount,
                    tokens.size() > expectedCount ? "more" : tokens.size()));
        }
        for (int i = 0; i < stored.length; i++) {
            variables.set(stored[i], tokens.subList(i * count, (i + 1) * count));
        }
    }

    private static BitSet findSharedVariables(String header) {
        BitSet shared = new BitSet();
        Matcher list = SHARED_VARIABLES.matcher(header);
        INDEX_RANGE.matcher(list.find() ? list.group(1).replace(" ", "") : "").results().forEach(range -> IntStream
                .rangeClosed(Math.max(1, Integer.parseInt(range.group(1))),
                        Integer.parseInt(range.group(range.group(2) == null ? 1 : 2)))
                .forEach(number -> shared.set(number - 1)));
        return shared;
    }

    /** Expands 3*0.5 into three values, and stops once there are more than {@code maxCount}. */
    private static List<String> splitTokens(Path path, List<String> lines, String separator, long maxCount) {
        Memory.require(Math.min(maxCount, Integer.MAX_VALUE) * BYTES_PER_TOKEN, "Reading " + path, "Use point format");
        Pattern splitter = Pattern.compile(separator);
        List<String> tokens = new ArrayList<>();
        for (String line : lines) {
            for (String word : splitter.split(line)) {
                String token = word.endsWith(",") ? word.substring(0, word.length() - 1) : word;
                Matcher repetition = REPETITION.matcher(token);
                if (repetition.matches()) {
                    tokens.addAll(Collections.nCopies((int) Math.min(Integer.parseInt(repetition.group(1)),
                            maxCount + 1), repetition.group(2)));
                } else if (!token.isEmpty()) {
                    tokens.add(token);
                }
                if (tokens.size() > maxCount) {
                    return tokens;
                }
            }
        }
        return tokens;
    }
}
