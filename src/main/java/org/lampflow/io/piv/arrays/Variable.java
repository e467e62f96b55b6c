package org.lampflow.io.piv.arrays;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/** A node of a container: an array of numbers, text, a list of cells, or a group of named fields. */
interface Variable {
    /** What a missing field and an empty cell hold. */
    Variable ABSENT = () -> new int[] {0};

    /** In the order in which the file's own program lists the axes. */
    int[] getShape();

    /** Whether the first axis varies fastest, as in MATLAB. */
    default boolean isColumnMajor() {
        return false;
    }

    default long getSize() {
        return Arrays.stream(getShape()).asLongStream().reduce(1, Math::multiplyExact);
    }

    default boolean isEmpty() {
        return getSize() == 0;
    }

    default boolean isNumeric() {
        return false;
    }

    /** Fills {@code slice} with a block of a numeric array, in the array's own element order. */
    default void readSlice(int[] start, int[] size, double[] slice) throws IOException {
        throw new IOException("a variable is not numeric");
    }

    default double[] readAll() throws IOException {
        double[] values = Slices.allocateSlice(getShape());
        readSlice(new int[getShape().length], getShape(), values);
        return values;
    }

    default double readScalar(double fallback) throws IOException {
        return isNumeric() && getSize() == 1 ? readAll()[0] : fallback;
    }

    /** How many indices of an axis are stored together, so that reading one costs as much as reading all. */
    default int getChunkLength(int axis) {
        return 1;
    }

    default String readText() throws IOException {
        return "";
    }

    default boolean isCell() {
        return false;
    }

    default Variable getCell(int index) {
        return ABSENT;
    }

    default Set<String> getFieldNames() {
        return Set.of();
    }

    /** Of an array of structs, the field is a list of cells. */
    default Variable getField(String name) {
        return ABSENT;
    }

    /** Text, numbers, or {@link #ABSENT}. */
    default Variable getAttribute(String name) {
        return ABSENT;
    }

    /** A name for each axis, or an empty list. */
    default List<String> getDimensionNames() {
        return List.of();
    }

    /** Numbers in memory, in row-major order. */
    record Numbers(int[] getShape, double[] values) implements Variable {
        Numbers(double... values) {
            this(new int[] {values.length}, values);
        }

        @Override
        public boolean isNumeric() {
            return true;
        }

        @Override
        public void readSlice(int[] start, int[] size, double[] slice) throws IOException {
            Slices.forEachRun(getShape, start, size, (from, to, length) ->
                    System.arraycopy(values, (int) from, slice, to, length));
        }
    }

    /** Text in memory. */
    record Chars(String readText) implements Variable {
        @Override
        public int[] getShape() {
            return new int[] {readText.length()};
        }
    }

    /** Cells that are computed on demand. */
    record CellList(int count, IntFunction<Variable> cells) implements Variable {
        @Override
        public int[] getShape() {
            return new int[] {count};
        }

        @Override
        public boolean isCell() {
            return true;
        }

        @Override
        public Variable getCell(int index) {
            return index < count ? cells.apply(index) : ABSENT;
        }
    }

    /** Fields and attributes in memory. */
    record Fields(Map<String, Variable> fields, Map<String, Variable> attributes) implements Variable {
        @Override
        public int[] getShape() {
            return new int[0];
        }

        @Override
        public Set<String> getFieldNames() {
            return fields.keySet();
        }

        @Override
        public Variable getField(String name) {
            return fields.getOrDefault(name, ABSENT);
        }

        @Override
        public Variable getAttribute(String name) {
            return attributes.getOrDefault(name, ABSENT);
        }
    }
}
