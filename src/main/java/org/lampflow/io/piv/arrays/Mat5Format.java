package org.lampflow.io.piv.arrays;

import java.awt.Container;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.lampflow.io.piv.vectors.FileBuffer;
import org.lampflow.task.Task;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Char;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Struct;

/** A MAT file of version 5 to 7. A variable is loaded when its contents are first needed. */
public final class Mat5Format extends ContainerFormat {
    private static final Set<MatlabType> NON_NUMERIC_TYPES = Set.of(MatlabType.Cell, MatlabType.Structure,
            MatlabType.Object, MatlabType.Character, MatlabType.Function, MatlabType.Opaque);

    public Mat5Format() {
        super("MAT");
    }

    @Override
    public boolean matchesHead(FileBuffer file) {
        return file.hasSignature(0, "MATLAB 5.0 MAT-file");
    }

    @Override
    Container openContainer(Path file, Task task) throws IOException {
        Map<String, Variable> variables = new LinkedHashMap<>();
        BoundedMat5Reader.readVariables(file, header -> {
            variables.put(header.getName(), new MatVariable(header.getDimensions(), header.getType(),
                    () -> loadArray(file, header.getName(), task)));
            return false;
        }, task);
        return new Container(new Variable.Fields(variables, Map.of()));
    }

    private static Array loadArray(Path file, String name, Task task) {
        try {
            return BoundedMat5Reader.readVariables(file, header -> header.getName().equals(name), task).getArray(name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class MatVariable implements Variable {
        private final int[] shape;
        private final MatlabType type;
        private final Supplier<Array> loader;
        private Array array;

        MatVariable(int[] shape, MatlabType type, Supplier<Array> loader) {
            this.shape = shape;
            this.type = type;
            this.loader = loader;
        }

        MatVariable(Array array) {
            this(array.getDimensions(), array.getType(), () -> array);
        }

        private Array getArray() {
            array = array == null ? loader.get() : array;
            return array;
        }

        @Override
        public int[] getShape() {
            return shape;
        }

        @Override
        public boolean isColumnMajor() {
            return true;
        }

        @Override
        public boolean isNumeric() {
            return !NON_NUMERIC_TYPES.contains(type) && !isEmpty();
        }

        @Override
        public void readSlice(int[] start, int[] size, double[] slice) throws IOException {
            if (!(getArray() instanceof Matrix matrix) || matrix.isComplex()) {
                throw new IOException("a variable is not an array of real numbers");
            }
            Slices.forEachRun(Slices.reverseIf(true, shape), Slices.reverseIf(true, start),
                    Slices.reverseIf(true, size), (from, to, length) -> {
                        for (int i = 0; i < length; i++) {
                            slice[to + i] = matrix.getDouble((int) from + i);
                        }
                    });
        }

        @Override
        public String readText() {
            return type == MatlabType.Character && shape[0] == 1 ? ((Char) getArray()).getString() : "";
        }

        @Override
        public boolean isCell() {
            return type == MatlabType.Cell;
        }

        @Override
        public Variable getCell(int index) {
            return isCell() && index < getSize() ? new MatVariable(((Cell) getArray()).get(index)) : ABSENT;
        }

        @Override
        public Set<String> getFieldNames() {
            return type != MatlabType.Structure || isEmpty() ? Set.of()
                    : new LinkedHashSet<>(((Struct) getArray()).getFieldNames());
        }

        @Override
        public Variable getField(String name) {
            if (!getFieldNames().contains(name)) {
                return ABSENT;
            }
            IntFunction<Variable> elements = index -> new MatVariable(((Struct) getArray()).get(name, index));
            return getSize() == 1 ? elements.apply(0) : new CellList((int) getSize(), elements);
        }
    }
}
