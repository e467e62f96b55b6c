package org.lampflow.io.piv.text;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.lampflow.io.piv.vectors.FileBuffer;
import org.lampflow.io.piv.vectors.ReadOptions;
import org.lampflow.io.piv.vectors.VectorFile;
import org.lampflow.io.piv.vectors.VectorFormat;

/** A text table of one vector a row, in any {@link TextDialect}. It matches every file, so it is tried last. */
public final class TextFormat implements VectorFormat {
    private final Queue<TableParser> idleParsers = new ConcurrentLinkedQueue<>();

    /** Refuses a name that is no kind of column. A misspelt flag would otherwise let rejected vectors through. */
    public static void checkColumnNames(List<String> names) {
        Columns.checkNames(names);
    }

    /** Whether the start of a file names the columns x, y, u and v. */
    public static boolean hasVectorHeader(String head) {
        byte[] bytes = (head + "\n").getBytes(StandardCharsets.UTF_8);
        Header header = Header.findInBytes(bytes, bytes.length - 1);
        return header != null && Columns.scoreNames(header.findNames()) == Columns.MAX_NAME_SCORE;
    }

    @Override
    public boolean matchesHead(FileBuffer file) {
        return true;
    }

    @Override
    public VectorFile openFile(FileBuffer file, ReadOptions options) throws IOException {
        Header header = Header.findInBytes(file.getBytes(), file.getLength());
        if (header == null) {
            return null;
        }
        file.readRest();
        header.bytes = file.getBytes();
        header.length = file.getLength();
        TableParser table = Objects.requireNonNullElseGet(idleParsers.poll(), TableParser::new);
        return new TextVectors(file.getPath(), header, table, options, () -> idleParsers.add(table));
    }
}
