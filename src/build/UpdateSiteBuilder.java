import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/**
 * Turns a directory that is laid out like Fiji's into an update site: appends a timestamp to each file's name, and
 * writes the index db.xml.gz. The arguments are that directory and, unless it is empty, the path of the published
 * index, whose versions the new one must list so that the updater does not take them for local changes.
 */
public final class UpdateSiteBuilder {
    /** Fiji's own site supplies these. The updater matches names without their versions. */
    private static final List<String> FIJI_JARS = List.of("jars/ij.jar", "jars/scijava-common.jar", "jars/imglib2.jar");

    private UpdateSiteBuilder() {
    }

    public static void main(String[] arguments) throws Exception {
        Path site = Path.of(arguments[0]);
        DocumentBuilder xml = DocumentBuilderFactory.newInstance().newDocumentBuilder();
        Map<String, Element> published = new HashMap<>();
        if (!arguments[1].isEmpty()) {
            try (InputStream in = new GZIPInputStream(Files.newInputStream(Path.of(arguments[1])))) {
                listElements(xml.parse(in).getDocumentElement(), "plugin")
                        .forEach(plugin -> published.put(stripVersion(plugin.getAttribute("filename")), plugin));
            }
        }
        List<String> names;
        try (Stream<Path> files = Files.walk(site)) {
            names = files.filter(Files::isRegularFile).map(file -> site.relativize(file).toString().replace('\\', '/'))
                    .sorted().toList();
        }
        Document index = xml.newDocument();
        Element root = (Element) index.appendChild(index.createElement("pluginRecords"));
        String now = LocalDateTime.now(ZoneOffset.UTC).format(DateTimeFormatter.ofPattern("yyyyMMddHHmmss"));
        for (String name : names) {
            Element version = appendFile(root, site, name, now, published.remove(stripVersion(name)));
            if (name.startsWith("plugins/")) {
                Stream.concat(FIJI_JARS.stream(), names.stream().filter(other -> other.startsWith("jars/")))
                        .forEach(jar -> appendElement(version, "dependency").setAttribute("filename", jar));
            }
        }
        // A record without a current version makes the updater remove the file.
        published.values().stream().sorted(Comparator.comparing(plugin -> plugin.getAttribute("filename")))
                .forEach(plugin -> appendHistory(appendRecord(root, plugin.getAttribute("filename")), plugin, ""));
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(site.resolve("db.xml.gz")))) {
            // Not indented: without a DTD, the updater would read the white space into the platforms' names.
            TransformerFactory.newInstance().newTransformer().transform(new DOMSource(index), new StreamResult(out));
        }
    }

    /** Returns the file's version element. An unchanged file keeps its timestamp. {@code published} may be null. */
    private static Element appendFile(Element root, Path site, String name, String now, Element published)
            throws IOException, NoSuchAlgorithmException {
        Path file = site.resolve(name);
        String checksum = computeChecksum(name, file);
        String timestamp = listElements(published, "version").filter(old -> old.getAttribute("checksum")
                .equals(checksum)).map(old -> old.getAttribute("timestamp")).findFirst().orElse(now);
        Element plugin = appendRecord(root, name);
        Element version = appendElement(plugin, "version");
        version.setAttribute("checksum", checksum);
        version.setAttribute("timestamp", timestamp);
        version.setAttribute("filesize", Long.toString(Files.size(file)));
        appendHistory(plugin, published, checksum);
        Files.move(file, site.resolve(name + "-" + timestamp));
        return version;
    }

    private static Element appendRecord(Element root, String name) {
        Element plugin = appendElement(root, "plugin");
        plugin.setAttribute("filename", name);
        if (name.matches("jars/[^/]+/.*")) {
            appendElement(plugin, "platform").setTextContent(name.split("/")[1]);
        }
        return plugin;
    }

    private static void appendHistory(Element plugin, Element published, String currentChecksum) {
        Stream.concat(listElements(published, "previous-version"), listElements(published, "version"))
                .filter(old -> !old.getAttribute("checksum").equals(currentChecksum)).forEach(old -> {
                    Element previous = appendElement(plugin, "previous-version");
                    previous.setAttribute("checksum", old.getAttribute("checksum"));
                    previous.setAttribute("timestamp", old.getAttribute("timestamp"));
                    previous.setAttribute("filename",
                            (old.hasAttribute("filename") ? old : published).getAttribute("filename"));
                });
    }

    private static String stripVersion(String name) {
        return name.replaceFirst("-\\d[^/]*\\.jar$", ".jar");
    }

    private static Element appendElement(Element parent, String tag) {
        return (Element) parent.appendChild(parent.getOwnerDocument().createElement(tag));
    }

    private static Stream<Element> listElements(Element parent, String tag) {
        if (parent == null) {
            return Stream.empty();
        }
        NodeList nodes = parent.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i));
    }

    /**
     * The updater's SHA-1: of a plain file's name and content, and of a jar's entries in the order of their names,
     * without the manifest's content and without the comments of properties files.
     */
    private static String computeChecksum(String name, Path file) throws IOException, NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-1");
        if (!name.endsWith(".jar")) {
            digest.update(name.getBytes(StandardCharsets.US_ASCII));
            return HexFormat.of().formatHex(digest.digest(Files.readAllBytes(file)));
        }
        try (ZipFile jar = new ZipFile(file.toFile())) {
            for (ZipEntry entry : jar.stream().sorted(Comparator.comparing(ZipEntry::getName)).toList()) {
                digest.update(entry.getName().getBytes(StandardCharsets.US_ASCII));
                byte[] content = jar.getInputStream(entry).readAllBytes();
                if (!entry.getName().equals("META-INF/MANIFEST.MF")) {
                    digest.update(entry.getName().endsWith(".properties") ? removeComments(content) : content);
                }
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** The updater empties a comment line, but overlooks the line after one that is empty or has only # signs. */
    private static byte[] removeComments(byte[] properties) {
        String[] lines = new String(properties, StandardCharsets.ISO_8859_1).split("\n", -1);
        boolean overlooked = false;
        for (int i = 0; i < lines.length; i++) {
            String line = lines[i];
            lines[i] = !overlooked && line.startsWith("#") ? "" : line;
            overlooked = !overlooked && line.matches("#*");
        }
        return String.join("\n", lines).getBytes(StandardCharsets.ISO_8859_1);
    }
}
