package org.lampflow.io.piv.arrays;

import java.awt.Container;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.lampflow.io.piv.vectors.FileBuffer;
import org.lampflow.io.piv.vectors.ReadOptions;
import org.lampflow.task.Task;

/** Middlebury's optical flow: "PIEH", the width and the height, and then u and v of each pixel. */
public final class FloFormat extends ContainerFormat {
    private static final int HEADER_BYTES = 12;
    /** Larger values mean that the flow is unknown. */
    private static final double MAX_VALUE = 1e9;

    public FloFormat() {
        super("Middlebury .flo");
    }

    @Override
    public boolean matchesHead(FileBuffer file) {
        return file.hasSignature(0, "PIEH");
    }

    @Override
    Container openContainer(Path file, Task task) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            ByteBuffer header = ByteBuffer.wrap(in.readNBytes(HEADER_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
            Variable flow = new RawVariable(file, HEADER_BYTES, new NumberEncoding('f', Float.BYTES, header.order()),
                    new int[] {header.getInt(8), header.getInt(4), 2}, false, 0,
                    Map.of("valid_range", new Variable.Numbers(-MAX_VALUE, MAX_VALUE),
                            "units", new Variable.Chars("px/frame")), List.of());
            if (Files.size(file) != HEADER_BYTES + flow.getSize() * Float.BYTES) {
                throw new IOException("the header does not match the size of the file");
            }
            return new Container(flow);
        }
    }

    @Override
    VariableSelection selectVariables(Path file, Variable flow, ReadOptions options) {
        VariableSelection selection = new VariableSelection("Middlebury .flo");
        selection.components.add(flow);
        selection.axes = "yxc";
        selection.maxStackedCount = 2;
        selection.lengthUnit = "px";
        selection.finisher = vectors -> {
            vectors.yStated = true;
            return vectors;
        };
        return selection;
    }
}
