package org.lampflow.io;

import java.nio.file.Path;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Source;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** A mask of shape (y, x), (frame, y, x) or (frame, 1, y, x), as a series of one component. */
public final class NpyMask implements Source {
    private final NpyFile file;
    private final int[] shape;

    public NpyMask(Path path) {
        file = NpyFile.open(path);
        shape = file.header().shape();
        if (shape.length < 2 || shape.length > 4 || shape.length == 4 && shape[1] != 1) {
            file.close();
            throw new LampException(Text.format("%s has shape %s, but a mask is (y, x) or (frame, y, x). Reshape it "
                    + "and save it again.", path, file.header()));
        }
    }

    @Override
    public Layout layout() {
        return Layout.uncalibrated(shape[shape.length - 1], shape[shape.length - 2], 1);
    }

    @Override
    public int frames() {
        return shape.length == 2 ? 1 : shape[0];
    }

    @Override
    public void read(int frame, Frame into) {
        if (shape.length == 2) {
            // The file is read along its first axis, which here is y.
            float[] row = new float[shape[1]];
            for (int y = 0; y < shape[0]; y++) {
                file.read(y, 0, row.length, row);
                System.arraycopy(row, 0, into.values, y * row.length, row.length);
            }
        } else {
            file.read(frame, 0, into.values.length, into.values);
        }
        into.deriveStatus();
    }

    @Override
    public void close() {
        file.close();
    }
}
