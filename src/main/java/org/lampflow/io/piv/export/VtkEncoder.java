package org.lampflow.io.piv.export;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.io.piv.vectors.Flag;
import org.lampflow.task.Text;

/** One frame as VTK image data (.vti) with appended binary arrays, and a ParaView collection (.pvd) of the frames. */
final class VtkEncoder implements FrameEncoder {
    private static final int VECTOR_LENGTH = 3;

    private final ExportSeries series;
    private final Grid grid;
    private final List<String> names;
    /** The point of the frame for each of VTK's, whose x and y both ascend. */
    private final int[] points;

    VtkEncoder(ExportSeries series) {
        this.series = series;
        grid = series.layout().grid();
        names = series.listVariableNames();
        int width = grid.width();
        points = IntStream.range(0, grid.points()).map(i -> (grid.dy() < 0 ? grid.height() - 1 - i / width : i / width)
                * width + (grid.dx() < 0 ? width - 1 - i % width : i % width)).toArray();
    }

    @Override
    public void encodeFrame(OutputStream out, int index, Frame frame, Frame uncertainty) throws IOException {
        Map<String, ByteBuffer> arrays = new LinkedHashMap<>();
        for (int c = 0; c < names.size(); c++) {
            arrays.put(names.get(c), encodeValues(frame, c, 1, 1));
            if (uncertainty != null) {
                arrays.put(names.get(c) + "_sd", encodeValues(uncertainty, c, 1, 1));
            }
        }
        ByteBuffer status = allocateArray(points.length);
        Arrays.stream(points).forEach(point -> status.put(ExportSeries.getStoredStatus(frame, point)));
        arrays.put(Flag.STATUS_NAME, status);
        if (names.size() > 1) {
            boolean hasW = names.size() > 2 && names.get(2).matches("(?i)(mean_)?(w|[uv]_?z)");
            arrays.put("velocity", encodeValues(frame, 0, hasW ? VECTOR_LENGTH : 2, VECTOR_LENGTH));
        }
        out.write(formatHeader(index, arrays).getBytes(StandardCharsets.US_ASCII));
        for (ByteBuffer array : arrays.values()) {
            out.write(array.array());
        }
        out.write("\n</AppendedData>\n</VTKFile>\n".getBytes(StandardCharsets.US_ASCII));
    }

    private static ByteBuffer allocateArray(int byteCount) {
        return ByteBuffer.allocate(Long.BYTES + byteCount).order(ByteOrder.LITTLE_ENDIAN).putLong(byteCount);
    }

    /** Interleaves {@code count} components from {@code first} on, padded with zeros to {@code tupleLength}. */
    private ByteBuffer encodeValues(Frame frame, int first, int count, int tupleLength) {
        ByteBuffer array = allocateArray(points.length * tupleLength * Float.BYTES);
        for (int point : points) {
            for (int c = 0; c < tupleLength; c++) {
                array.putFloat(c < count ? frame.values[(first + c) * points.length + point] : 0);
            }
        }
        return array;
    }

    private String formatHeader(int index, Map<String, ByteBuffer> arrays) {
        String extent = Text.format("0 %d 0 %d 0 0", grid.width() - 1, grid.height() - 1);
        StringBuilder xml = new StringBuilder(Text.format("""
                <?xml version="1.0"?>
                <VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
                <ImageData WholeExtent="%s" Origin="%s %s 0" Spacing="%s %s 1">
                <FieldData>
                """, extent, grid.x(points[0] % grid.width()), grid.y(points[0] / grid.width()), Math.abs(grid.dx()),
                Math.abs(grid.dy())));
        series.listProperties().forEach((name, text) -> xml.append(formatField("String", name, encodeText(text))));
        xml.append(formatField("Int32", "frame", series.getNumber(index)));
        xml.append(series.hasTimes() ? formatField("Float64", "TimeValue", series.getTime(index)) : "");
        xml.append(series.layout().interval() > 0 ? formatField("Float64", "dt", series.layout().interval()) : "");
        xml.append(Text.format("</FieldData>\n<Piece Extent=\"%s\">\n<PointData%s>\n", extent,
                names.size() > 1 ? " Vectors=\"velocity\"" : ""));
        long offset = 0;
        for (Map.Entry<String, ByteBuffer> array : arrays.entrySet()) {
            xml.append(Text.format("<DataArray type=\"%s\" Name=\"%s\" NumberOfComponents=\"%d\" format=\"appended\" "
                    + "offset=\"%d\"/>\n", array.getKey().equals(Flag.STATUS_NAME) ? "UInt8" : "Float32",
                    array.getKey(), array.getKey().equals("velocity") ? VECTOR_LENGTH : 1, offset));
            offset += array.getValue().capacity();
        }
        return xml + "</PointData>\n</Piece>\n</ImageData>\n<AppendedData encoding=\"raw\">_";
    }

    private static String formatField(String type, String name, Object value) {
        return Text.format("<%s type=\"%s\" Name=\"%s\" NumberOfTuples=\"1\" format=\"ascii\">%s</%1$s>\n",
                type.equals("String") ? "Array" : "DataArray", type, name, value);
    }

    /** VTK stores text as its byte values, ended by 0. */
    private static String encodeText(String text) {
        byte[] bytes = (text + "\0").getBytes(StandardCharsets.UTF_8);
        return IntStream.range(0, bytes.length).mapToObj(i -> Byte.toString(bytes[i])).collect(Collectors.joining(" "));
    }

    /** The index holds the times, or the frame numbers where the times are unknown or do not ascend. */
    @Override
    public Optional<String> encodeCollection(List<String> fileNames) {
        boolean usesTimes = series.hasTimes() && IntStream.range(1, series.frameCount())
                .allMatch(frame -> series.getTime(frame) > series.getTime(frame - 1));
        String entries = IntStream.range(0, fileNames.size()).mapToObj(frame -> Text.format(
                "<DataSet timestep=\"%s\" file=\"%s\"/>\n", Text.formatExact(usesTimes ? series.getTime(frame)
                        : series.getNumber(frame)), Text.escapeMarkup(fileNames.get(frame))))
                .collect(Collectors.joining());
        return Optional.of(Text.format("""
                <?xml version="1.0" encoding="UTF-8"?>
                <!-- The time steps are %s. Each file has the array %s. -->
                <VTKFile type="Collection" version="1.0">
                <Collection>
                %s</Collection>
                </VTKFile>
                """, usesTimes ? "seconds" : "frame numbers", Flag.STATUS_NAME, entries));
    }
}
