package org.lampflow.io.piv.export;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Status;
import org.lampflow.io.AtomicFile;
import org.lampflow.io.piv.vectors.Flag;
import org.lampflow.task.Version;

/** A classic netCDF file with 64-bit offsets that follows the CF conventions. Each frame is one record. */
final class NetcdfWriter implements ExportWriter {
    private static final int BYTE = 1;
    private static final int CHAR = 2;
    private static final int INT = 4;
    private static final int FLOAT = 5;
    private static final int DOUBLE = 6;
    private static final int DIMENSION_LIST = 10;
    private static final int VARIABLE_LIST = 11;
    private static final int ATTRIBUTE_LIST = 12;
    /** The indices of the dimensions time, y and x. */
    private static final int[] FIELD_DIMENSIONS = {0, 1, 2};

    private final ExportSeries series;
    private final Layout layout;
    private final List<Declaration> variables = new ArrayList<>();
    private final AtomicFile file;
    private final ByteBuffer plane;

    /** {@code byteCount} is that of one record, or of the whole of a variable without the time dimension. */
    private record Declaration(String name, int type, int[] dimensions, int byteCount, Map<String, Object> attributes) {
    }

    NetcdfWriter(ExportRequest request, ExportSeries series) {
        this.series = series;
        layout = series.layout();
        declareVariables();
        plane = ByteBuffer.allocate(layout.points() * Float.BYTES);
        file = new AtomicFile(request.target());
        try {
            file.requireSpace(variables.stream().skip(2).mapToLong(Declaration::byteCount).sum() * series.frameCount());
            file.append(ByteBuffer.wrap(encodeHeader(encodeHeader(0).length)));
            ByteBuffer coordinates = ByteBuffer.allocate((layout.height() + layout.width()) * Double.BYTES);
            IntStream.range(0, layout.height()).forEach(row -> coordinates.putDouble(layout.grid().y(row)));
            IntStream.range(0, layout.width()).forEach(column -> coordinates.putDouble(layout.grid().x(column)));
            file.append(coordinates.flip());
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e instanceof IOException cause ? file.failure(cause) : (RuntimeException) e;
        }
    }

    /** In the order in which they are stored. */
    private void declareVariables() {
        String lengthUnit = layout.grid().unit();
        declareVariable("y", DOUBLE, new int[] {1}, layout.height() * Double.BYTES, "y", lengthUnit).put("axis", "Y");
        declareVariable("x", DOUBLE, new int[] {2}, layout.width() * Double.BYTES, "x", lengthUnit).put("axis", "X");
        if (series.hasTimes()) {
            declareVariable("time", DOUBLE, new int[] {0}, Double.BYTES, "time in the recording", "s");
        }
        declareVariable("frame", INT, new int[] {0}, Integer.BYTES, "frame number in the recording", "");
        List<String> names = series.listVariableNames();
        int planeBytes = layout.points() * Float.BYTES;
        for (int c = 0; c < names.size(); c++) {
            String label = layout.componentNames().get(c);
            Map<String, Object> attributes = declareVariable(names.get(c), FLOAT, FIELD_DIMENSIONS, planeBytes, label,
                    series.getUnit(c));
            attributes.put("_FillValue", Float.NaN);
            attributes.put("coordinates", "frame");
            attributes.put("ancillary_variables", Flag.STATUS_NAME
                    + (series.hasUncertainty() ? " " + names.get(c) + "_sd" : ""));
            if (series.hasUncertainty()) {
                declareVariable(names.get(c) + "_sd", FLOAT, FIELD_DIMENSIONS, planeBytes,
                        "standard deviation of " + label, series.getUnit(c)).put("_FillValue", Float.NaN);
            }
        }
        Map<String, Object> status = declareVariable(Flag.STATUS_NAME, BYTE, FIELD_DIMENSIONS,
                Math.ceilDiv(layout.points(), 4) * 4, "status of the vector", "");
        byte[] codes = new byte[Status.HIDDEN];
        IntStream.range(0, codes.length).forEach(code -> codes[code] = (byte) code);
        status.put("flag_values", codes);
        status.put("flag_meanings", IntStream.range(0, codes.length).mapToObj(code -> Status.name((byte) code))
                .collect(Collectors.joining(" ")));
    }

    /** Returns the variable's attributes, for the caller to extend. */
    private Map<String, Object> declareVariable(String name, int type, int[] dimensions, int byteCount, String label,
            String unit) {
        Map<String, Object> attributes = new LinkedHashMap<>(Map.of("long_name", label));
        if (!unit.isEmpty()) {
            attributes.put("units", unit);
        }
        variables.add(new Declaration(name, type, dimensions, byteCount, attributes));
        return attributes;
    }

    private byte[] encodeHeader(long dataOffset) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeBytes("CDF\2");
        writeInts(out, series.frameCount(), DIMENSION_LIST, FIELD_DIMENSIONS.length);
        for (Map.Entry<String, Integer> dimension : List.of(Map.entry("time", 0), Map.entry("y", layout.height()),
                Map.entry("x", layout.width()))) {
            writeText(out, dimension.getKey());
            out.writeInt(dimension.getValue());
        }
        Map<String, Object> attributes = new LinkedHashMap<>(series.listProperties());
        attributes.put("Conventions", "CF-1.8");
        attributes.put("source", "LAMP " + Version.get());
        if (layout.interval() > 0) {
            attributes.put("dt", layout.interval());
        }
        writeAttributes(out, attributes);
        writeInts(out, VARIABLE_LIST, variables.size());
        long offset = dataOffset;
        for (Declaration variable : variables) {
            writeText(out, variable.name);
            out.writeInt(variable.dimensions.length);
            writeInts(out, variable.dimensions);
            writeAttributes(out, variable.attributes);
            writeInts(out, variable.type, variable.byteCount);
            out.writeLong(offset);
            offset += variable.byteCount;
        }
        return bytes.toByteArray();
    }

    private static void writeAttributes(DataOutputStream out, Map<String, Object> attributes) throws IOException {
        writeInts(out, ATTRIBUTE_LIST, attributes.size());
        for (Map.Entry<String, Object> attribute : attributes.entrySet()) {
            writeText(out, attribute.getKey());
            switch (attribute.getValue()) {
                case Float number -> writeInts(out, FLOAT, 1, Float.floatToIntBits(number));
                case Double number -> {
                    writeInts(out, DOUBLE, 1);
                    out.writeDouble(number);
                }
                case byte[] codes -> {
                    out.writeInt(BYTE);
                    writePadded(out, codes);
                }
                default -> {
                    out.writeInt(CHAR);
                    writeText(out, attribute.getValue().toString());
                }
            }
        }
    }

    private static void writeInts(DataOutputStream out, int... values) throws IOException {
        for (int value : values) {
            out.writeInt(value);
        }
    }

    private static void writeText(DataOutputStream out, String text) throws IOException {
        writePadded(out, text.getBytes(StandardCharsets.UTF_8));
    }

    private static void writePadded(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(Arrays.copyOf(bytes, Math.ceilDiv(bytes.length, 4) * 4));
    }

    @Override
    public void write(int index, Frame frame, Frame uncertainty) {
        ByteBuffer scalars = ByteBuffer.allocate(Double.BYTES + Integer.BYTES);
        if (series.hasTimes()) {
            scalars.putDouble(series.getTime(index));
        }
        file.append(scalars.putInt(series.getNumber(index)).flip());
        for (int c = 0; c < layout.components(); c++) {
            for (Frame source : uncertainty == null ? List.of(frame) : List.of(frame, uncertainty)) {
                plane.clear().asFloatBuffer().put(source.values, c * layout.points(), layout.points());
                file.append(plane);
            }
        }
        ByteBuffer status = ByteBuffer.allocate(variables.getLast().byteCount);
        for (int point = 0; point < layout.points(); point++) {
            status.put(point, ExportSeries.getStoredStatus(frame, point));
        }
        file.append(status);
    }

    @Override
    public void commit() {
        file.commit();
    }

    @Override
    public void close() {
        file.close();
    }
}
