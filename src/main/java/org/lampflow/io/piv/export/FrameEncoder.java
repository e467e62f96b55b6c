package org.lampflow.io.piv.export;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import org.lampflow.field.Frame;

/** Encodes a format that has one file for each frame. Several threads may encode different frames at once. */
interface FrameEncoder {
    /** {@code uncertainty} is null if there is none. */
    void encodeFrame(OutputStream out, int index, Frame frame, Frame uncertainty) throws IOException;

    /** The file that lists the frames' files, if the format has one. */
    default Optional<String> encodeCollection(List<String> fileNames) {
        return Optional.empty();
    }
}
