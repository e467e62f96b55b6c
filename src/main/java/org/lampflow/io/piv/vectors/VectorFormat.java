package org.lampflow.io.piv.vectors;

import java.io.IOException;

/** A kind of file that may hold vectors. One instance serves all files of an import, on several threads. */
public interface VectorFormat {
    /** No zlib stream inflates to more than this many times its size. */
    int MAX_COMPRESSION_RATIO = 1032;

    /** Whether the first bytes of a file are those of this format. */
    boolean matchesHead(FileBuffer file);

    /** Null if the file holds no vectors. A vector file that is faulty is refused. */
    VectorFile openFile(FileBuffer file, ReadOptions options) throws IOException;

    /** Why {@link #openFile} returned null, and the remedy, as the rest of a sentence that starts with the path. */
    default String explainMismatch(FileBuffer file, ReadOptions options) throws IOException {
        return "is in no known format: it holds no rows of x, y, u, v as ASCII or UTF-8 text, and is no .vc7, MAT, "
                + "HDF5, netCDF, .npy or .flo file of vectors. Export the vectors from the PIV program as text.";
    }
}
