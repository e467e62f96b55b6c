package org.lampflow.io.piv.davis;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.lampflow.io.piv.vectors.FileBuffer;
import org.lampflow.io.piv.vectors.ReadOptions;
import org.lampflow.io.piv.vectors.VectorFile;
import org.lampflow.io.piv.vectors.VectorFormat;
import org.lampflow.io.piv.vectors.Vectors;

/** DaVis .vc7. */
public final class Vc7Format implements VectorFormat {
    @Override
    public boolean matchesHead(FileBuffer file) {
        return Vc7Decoder.matchesHead(file.getBytes(), file.getLength());
    }

    @Override
    public VectorFile openFile(FileBuffer file, ReadOptions options) throws IOException {
        file.readRest();
        Vectors vectors = Vc7Decoder.decodeFile(file.getPath(), ByteBuffer.wrap(file.getBytes(), 0, file.getLength()));
        return index -> vectors;
    }
}
