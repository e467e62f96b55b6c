package org.lampflow.io.piv.arrays;

import io.jhdf.HdfFile;
import java.awt.Container;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.lampflow.io.piv.vectors.FileBuffer;
import org.lampflow.task.Task;

/** HDF5, which is also the container of netCDF-4 and of MAT 7.3. */
public final class HdfFormat extends ContainerFormat {
    private static final String SIGNATURE = "\u0089HDF\r\n\u001a\n";
    private static final String MAT_SIGNATURE = "MATLAB 7.3 MAT-file";

    public HdfFormat() {
        super("HDF5");
    }

    /** The signature may follow a user block of 512 bytes times a power of 2. */
    @Override
    public boolean matchesHead(FileBuffer file) {
        return file.hasSignature(0, MAT_SIGNATURE) || IntStream.iterate(0, offset -> offset < file.getLength(),
                offset -> Math.max(512, 2 * offset)).anyMatch(offset -> file.hasSignature(offset, SIGNATURE));
    }

    @Override
    Container openContainer(Path path, Task task) throws IOException {
        byte[] head;
        try (InputStream in = Files.newInputStream(path)) {
            head = in.readNBytes(MAT_SIGNATURE.length());
        }
        boolean isMatlab = MAT_SIGNATURE.equals(new String(head, StandardCharsets.ISO_8859_1));
        HdfFile file = new HdfFile(path);
        return new Container(new HdfVariable(new HdfVariable.Context(path, file, isMatlab), file), file::close);
    }
}
