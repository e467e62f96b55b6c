package org.lampflow.io.piv.arrays;

import java.awt.Container;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.lampflow.field.Layout;
import org.lampflow.io.Npy;
import org.lampflow.io.piv.vectors.FileBuffer;
import org.lampflow.io.piv.vectors.ReadOptions;
import org.lampflow.task.Task;

/** An .npy of floats that holds one frame, as (y, x) or (component, y, x). The option variables gives other axes. */
public final class NpyFormat extends ContainerFormat {
    private static final String NAME = "array";

    public NpyFormat() {
        super("NumPy arrays");
    }

    static RawVariable openVariable(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            Npy header = Npy.readHeader(in, file.toString());
            return new RawVariable(file, header.headerBytes(), new NumberEncoding(header.type().getKind(),
                    header.type().bytes(), header.byteOrder()), header.shape(), header.fortranOrder());
        }
    }

    @Override
    public boolean matchesHead(FileBuffer file) {
        return file.getLength() > Long.BYTES && Npy.begins(file.getBytes());
    }

    @Override
    Container openContainer(Path file, Task task) throws IOException {
        RawVariable array = openVariable(file);
        return new Container(new Variable.Fields(array.encoding().kind() == 'f' ? Map.of(NAME, array) : Map.of(),
                Map.of()));
    }

    @Override
    VariableSelection selectVariables(Path file, Variable root, ReadOptions options) {
        Variable array = root.getField(NAME);
        int rank = array.getShape().length;
        if (array.isEmpty() || rank < 2 || rank > 4) {
            return null;
        }
        VariableSelection selection = new VariableSelection("NumPy arrays");
        selection.components.add(array);
        selection.axes = options.variables().getOrDefault("axes", "tcyx".substring(4 - rank));
        selection.maxStackedCount = Layout.MAX_COMPONENTS;
        return selection;
    }

    @Override
    public String explainMismatch(FileBuffer file, ReadOptions options) {
        return "is no array of floats with 2 to 4 axes. Save it with array.astype('float32').";
    }
}
