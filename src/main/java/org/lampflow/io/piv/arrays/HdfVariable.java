package org.lampflow.io.piv.arrays;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lampflow.io.piv.vectors.VectorFormat;

/** A group or dataset of an HDF5 file. MATLAB stores its arrays with the axes reversed. */
final class HdfVariable implements Variable {
    private static final int REFERENCE_CLASS = 7;
    /** The start of the NAME attribute of a netCDF-4 dimension that has no coordinate variable. */
    private static final String BARE_DIMENSION = "This is a netCDF dimension but not a netCDF variable";

    private final Context context;
    private final Node node;
    /** Null for a group. */
    private final Dataset dataset;
    private final Map<String, Variable> fields = new HashMap<>();
    private final Map<String, Variable> attributes = new HashMap<>();
    private HdfChunks chunks;
    private long[] references;

    record Context(Path path, HdfFile file, boolean isMatlab) {
    }

    HdfVariable(Context context, Node node) {
        this.context = context;
        this.node = node;
        dataset = node instanceof Dataset own ? own : null;
    }

    @Override
    public int[] getShape() {
        if (dataset == null) {
            return new int[0];
        }
        if (!getAttribute("MATLAB_empty").isEmpty()) {
            return ABSENT.getShape();
        }
        if (dataset.getSizeInBytes() / VectorFormat.MAX_COMPRESSION_RATIO > context.file.size()) {
            throw new IllegalArgumentException(node.getName() + " is far larger than the file");
        }
        return Slices.reverseIf(context.isMatlab, dataset.getDimensions());
    }

    @Override
    public boolean isColumnMajor() {
        return context.isMatlab;
    }

    private String getTextAttribute(String name) {
        return getAttribute(name) instanceof Chars text ? text.readText() : "";
    }

    /** Null unless the dataset holds numbers. h5py stores booleans as an enumeration. */
    private NumberEncoding findEncoding() {
        DataType type = dataset == null ? null : dataset.getDataType();
        return switch (type) {
            case FloatingPoint real -> new NumberEncoding('f', type.getSize(), real.getByteOrder());
            case FixedPoint integer -> new NumberEncoding(integer.isSigned()
                    && !getTextAttribute("_Unsigned").equalsIgnoreCase("true") ? 'i' : 'u', type.getSize(),
                    integer.getByteOrder());
            case EnumDataType labels when labels.getSize() == 1 -> new NumberEncoding('i', 1, ByteOrder.BIG_ENDIAN);
            case null, default -> null;
        };
    }

    @Override
    public boolean isNumeric() {
        return findEncoding() != null && !getTextAttribute("MATLAB_class").equals("char") && !isEmpty()
                && !getTextAttribute("NAME").startsWith(BARE_DIMENSION);
    }

    /** The library's own slices fail beyond 2 GB, and read chunks that were never written as zeros. */
    @Override
    public void readSlice(int[] listedStart, int[] listedSize, double[] slice) throws IOException {
        NumberEncoding encoding = findEncoding();
        if (encoding == null) {
            throw new IOException(node.getName() + " is not an array of numbers");
        }
        int[] start = Slices.reverseIf(context.isMatlab, listedStart);
        int[] size = Slices.reverseIf(context.isMatlab, listedSize);
        if (dataset instanceof ChunkedDataset chunked) {
            chunks = chunks == null ? new HdfChunks(context.file, chunked, encoding) : chunks;
            chunks.readSlice(start, size, slice);
        } else if (dataset instanceof ContiguousDataset contiguous) {
            if (contiguous.isEmpty()) {
                throw new IOException(node.getName() + " has no stored values");
            }
            new RawVariable(context.path, contiguous.getDataAddress() + context.file.getUserBlockSize(), encoding,
                    dataset.getDimensions(), false).readSlice(start, size, slice);
        } else {
            double[] values = Slices.allocateSlice(dataset.getDimensions());
            encoding.decodeNumbers(((DatasetBase) dataset).getDataBuffer().slice(), 0, values, 0, values.length);
            new Numbers(dataset.getDimensions(), values).readSlice(start, size, slice);
        }
    }

    @Override
    public int getChunkLength(int axis) {
        return dataset instanceof ChunkedDataset chunked
                ? Slices.reverseIf(context.isMatlab, chunked.getChunkDimensions())[axis] : 1;
    }

    @Override
    public String readText() throws IOException {
        StringBuilder text = new StringBuilder();
        if (getTextAttribute("MATLAB_class").equals("char") && !isEmpty()) {
            Arrays.stream(readAll()).forEach(code -> text.append((char) code));
        }
        return text.toString();
    }

    /** MATLAB stores cells, and the fields of an array of structs, as references. */
    @Override
    public boolean isCell() {
        return dataset != null && dataset.getDataType().getDataClass() == REFERENCE_CLASS && !isEmpty();
    }

    @Override
    public Variable getCell(int index) {
        if (!isCell() || index >= getSize()) {
            return ABSENT;
        }
        references = references == null ? (long[]) dataset.getDataFlat() : references;
        return new HdfVariable(context, context.file.getNodeByAddress(references[index]));
    }

    @Override
    public Set<String> getFieldNames() {
        return node instanceof Group group ? group.getChildren().keySet() : Set.of();
    }

    @Override
    public Variable getField(String name) {
        Node child = node instanceof Group group ? group.getChildren().get(name) : null;
        // A link could lead into any other file.
        return child == null || child.isLink() ? ABSENT
                : fields.computeIfAbsent(name, key -> new HdfVariable(context, child));
    }

    @Override
    public Variable getAttribute(String name) {
        return attributes.computeIfAbsent(name, key -> {
            Attribute attribute = node.getAttribute(name);
            Object data = attribute == null || attribute.isEmpty() ? null : attribute.getData();
            List<Object> items = data == null ? List.of() : !data.getClass().isArray() ? List.of(data)
                    : IntStream.range(0, Array.getLength(data)).mapToObj(i -> Array.get(data, i)).toList();
            if (!items.isEmpty() && items.getFirst() instanceof Number) {
                return new Numbers(items.stream().mapToDouble(item -> ((Number) item).doubleValue()).toArray());
            }
            return !items.isEmpty() && items.getFirst() instanceof String text ? new Chars(text) : ABSENT;
        });
    }

    /** netCDF-4 refers to a dimension scale for each axis. They are found among the enclosing groups. */
    @Override
    public List<String> getDimensionNames() {
        Attribute list = node.getAttribute("DIMENSION_LIST");
        if (list == null || !(list.getData() instanceof Object[] scales) || scales.length != getShape().length) {
            return List.of();
        }
        Map<Long, String> names = new HashMap<>();
        Stream.iterate(node.getParent(), Objects::nonNull, Group::getParent).limit(VariableTree.MAX_DEPTH)
                .flatMap(group -> group.getChildren().values().stream()).filter(child -> !child.isLink())
                .forEach(child -> names.put(child.getAddress(), child.getName()));
        return Arrays.stream(scales).map(scale -> scale instanceof long[] addresses && addresses.length > 0
                ? names.getOrDefault(addresses[0], "") : "").toList();
    }
}
