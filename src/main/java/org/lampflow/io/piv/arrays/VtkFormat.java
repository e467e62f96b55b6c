package org.lampflow.io.piv.arrays;

import java.awt.Container;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.lampflow.field.Grid;
import org.lampflow.io.piv.vectors.FileBuffer;
import org.lampflow.io.piv.vectors.Flag;
import org.lampflow.io.piv.vectors.ReadOptions;
import org.lampflow.task.Task;

/** VTK image data as LAMP exports it. Other VTK files are recognised, so that the refusal can say what they are. */
public final class VtkFormat extends ContainerFormat {
    private static final String DATA_MARKER = "<AppendedData encoding=\"raw\">_";
    private static final int MAX_HEADER_BYTES = 1 << 20;

    public VtkFormat() {
        super("VTK");
    }

    /** The frames that a ParaView collection (.pvd) lists. */
    public static List<Path> listCollection(Path collection) {
        return readGuarded(collection, "VTK", () -> {
            List<Path> files = new ArrayList<>();
            try {
                for (XMLStreamReader xml = createParser(Files.readString(collection)); xml.hasNext();) {
                    if (xml.next() == XMLStreamReader.START_ELEMENT && xml.getLocalName().equals("DataSet")) {
                        files.add(collection.resolveSibling(xml.getAttributeValue(null, "file")));
                    }
                }
            } catch (XMLStreamException e) {
                throw new IOException("its XML is malformed");
            }
            if (files.isEmpty()) {
                throw new IOException("it lists no files");
            }
            return files;
        });
    }

    private static XMLStreamReader createParser(String text) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        return factory.createXMLStreamReader(new StringReader(text));
    }

    @Override
    public boolean matchesHead(FileBuffer file) {
        return file.hasSignature(0, "# vtk DataFile") || file.getBytes()[0] == '<' && new String(file.getBytes(), 0,
                Math.min(file.getLength(), 512), StandardCharsets.ISO_8859_1).contains("<VTKFile");
    }

    @Override
    Container openContainer(Path file, Task task) throws IOException {
        String head;
        try (InputStream in = Files.newInputStream(file)) {
            head = new String(in.readNBytes(MAX_HEADER_BYTES), StandardCharsets.ISO_8859_1);
        }
        Map<String, Variable> variables = new HashMap<>();
        int end = head.indexOf(DATA_MARKER);
        if (head.contains(Flag.STATUS_NAME) && head.contains("<ImageData")) {
            try {
                parseImage(file, createParser(head.substring(0, Math.max(0, end)) + "</VTKFile>"),
                        end + DATA_MARKER.length(), variables);
            } catch (XMLStreamException e) {
                throw new IOException("its XML is malformed");
            }
        }
        return new Container(new Variable.Fields(variables, Map.of()));
    }

    private static void parseImage(Path file, XMLStreamReader xml, long dataOffset, Map<String, Variable> variables)
            throws XMLStreamException {
        int[] shape = null;
        while (xml.hasNext()) {
            String element = xml.next() == XMLStreamReader.START_ELEMENT ? xml.getLocalName() : "";
            if (element.equals("ImageData")) {
                double[] extent = parseNumbers(xml.getAttributeValue(null, "WholeExtent"));
                double[] origin = parseNumbers(xml.getAttributeValue(null, "Origin"));
                double[] spacing = parseNumbers(xml.getAttributeValue(null, "Spacing"));
                Grid grid = new Grid((int) extent[1] + 1, (int) extent[3] + 1, origin[0], origin[1], spacing[0],
                        spacing[1], "");
                shape = new int[] {grid.height(), grid.width()};
                variables.put("x", new Variable.Numbers(IntStream.range(0, shape[1]).mapToDouble(grid::x).toArray()));
                variables.put("y", new Variable.Numbers(IntStream.range(0, shape[0]).mapToDouble(grid::y).toArray()));
            } else if (element.endsWith("Array")) {
                String name = xml.getAttributeValue(null, "Name");
                String type = xml.getAttributeValue(null, "type");
                String offset = xml.getAttributeValue(null, "offset");
                NumberEncoding encoding = new NumberEncoding(type.equals("UInt8") ? 'u' : 'f',
                        type.equals("UInt8") ? 1 : Float.BYTES, ByteOrder.LITTLE_ENDIAN);
                // A 64-bit length precedes each appended array.
                Variable array = offset == null ? parseInline(type, xml.getElementText())
                        : new RawVariable(file, dataOffset + Long.parseLong(offset) + Long.BYTES, encoding, shape,
                                false);
                variables.put(name.equals("TimeValue") ? "t" : name, array);
            }
        }
    }

    /** Text is a list of byte values that ends in 0. */
    private static Variable parseInline(String type, String text) {
        double[] numbers = parseNumbers(text);
        if (!type.equals("String")) {
            return new Variable.Numbers(numbers);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Arrays.stream(numbers).filter(code -> code != 0).forEach(code -> bytes.write((int) code));
        return new Variable.Chars(bytes.toString(StandardCharsets.UTF_8));
    }

    private static double[] parseNumbers(String text) {
        return Arrays.stream(text.trim().split("\\s+")).mapToDouble(Double::parseDouble).toArray();
    }

    @Override
    public String explainMismatch(FileBuffer file, ReadOptions options) {
        return "is a VTK file, and only the .vti files that LAMP exports are read. Export the vectors from the PIV "
                + "program as text.";
    }
}
