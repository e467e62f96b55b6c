package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.lampflow.task.Version;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The built update site, served over HTTP and installed by the steps of Fiji's updater. */
@EnabledIfSystemProperty(named = "downloads", matches = ".*", disabledReason = "It needs -Ddownloads.")
class UpdateSiteIT {
    private static final Path TARGET = Path.of(System.getProperty("lamp.jar")).getParent();
    private static final Path SITE = TARGET.resolve("downloads/update-site");

    @TempDir
    private Path directory;

    @Test
    void installsIntoAnEmptyImageJAndRepairsOnOpenBlas() throws Exception {
        new Shell(directory, "mkdir jars; cp \"$1\"/ij-* ij.jar;"
                + "cp \"$1\"/parsington-* \"$1\"/scijava-common-* \"$2\"/imglib2-* jars",
                System.getProperty("lamp.lib"), TARGET.resolve("other-versions")).output();
        HttpServer server = SimpleFileServer.createFileServer(
                new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), SITE, SimpleFileServer.OutputLevel.NONE);
        server.start();
        try {
            URI site = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
            Map<String, Element> index = readIndex(site);
            installFile(site, index, "plugins/LAMP_-" + Version.get() + ".jar");
            for (Element plugin : index.values()) {
                downloadFile(site, plugin);
            }
            assertEquals(List.of("linux-arm64", "linux64", "macos-arm64", "macos64", "win64"), index.values().stream()
                    .flatMap(plugin -> listElements(plugin, "platform")).map(Element::getTextContent).distinct()
                    .toList());
        } finally {
            server.stop(0);
        }
        assertFalse(Files.exists(directory.resolve("jars/win64")));
        String output = new RealImageJ(directory, Jvm.JAVA_21.getImageJCommand()).run("""
                run("LAMP Open Sample", "frames=24 gaps=0.05");
                run("LAMP Repair...", "patch=16 modes=2 method=lamp");
                filledCount = parseInt(call("org.lampflow.command.Results.get", "filled"));
                print("Result: " + getTitle() + " " + (filledCount > 0));
                run("About LAMP");
                """);
        for (String expected : List.of("OpenBLAS 0.3.26", "Result: wake filled 1", "The installation is complete.")) {
            assertTrue(output.contains(expected), output);
        }
    }

    @Test
    void nextReleaseListsThePublishedVersions() throws Exception {
        new Shell(directory, "mkdir -p site/plugins site/macros/LAMP; cp \"$1\"/javacpp-* site/plugins/LAMP_-9.0.jar;"
                + "cp \"$2\" site/macros/LAMP; \"$3\" -cp \"$4\" UpdateSiteBuilder site \"$5\"",
                TARGET.resolve("other-versions"), Path.of("macros/Batch_Repair.ijm").toAbsolutePath(),
                Jvm.JAVA_25.getExecutable(), TARGET.resolve("build-classes"), SITE.resolve("db.xml.gz")).output();
        Map<String, Element> published = readIndex(SITE.toUri());
        Map<String, Element> next = readIndex(directory.resolve("site").toUri());
        assertEquals(getAttribute(published.get("plugins/LAMP_-" + Version.get() + ".jar"), "version", "checksum"),
                getAttribute(next.get("plugins/LAMP_-9.0.jar"), "previous-version", "checksum"));
        String unchanged = "macros/LAMP/Batch_Repair.ijm";
        assertEquals(getAttribute(published.get(unchanged), "version", "timestamp"),
                getAttribute(next.get(unchanged), "version", "timestamp"));
        assertEquals(0, listElements(next.get("macros/LAMP/Java_API.bsh"), "version").count());
    }

    /** With its dependencies, unless it is for another platform or is one of Fiji's own jars. */
    private void installFile(URI site, Map<String, Element> index, String name) throws Exception {
        Element plugin = index.get(name);
        if (plugin == null) {
            assertTrue(name.matches("jars/(ij|scijava-common|imglib2)\\.jar"), name);
        } else if (listElements(plugin, "platform").allMatch(tag -> tag.getTextContent().equals(RealImageJ.PLATFORM))) {
            Files.createDirectories(directory.resolve(name).getParent());
            Files.write(directory.resolve(name), downloadFile(site, plugin));
            for (Element dependency : listElements(plugin, "dependency").toList()) {
                installFile(site, index, dependency.getAttribute("filename"));
            }
        }
    }

    private static byte[] downloadFile(URI site, Element plugin) throws Exception {
        String name = plugin.getAttribute("filename");
        try (InputStream in = site.resolve(name + "-" + getAttribute(plugin, "version", "timestamp")).toURL()
                .openStream()) {
            byte[] content = in.readAllBytes();
            assertEquals(getAttribute(plugin, "version", "filesize"), String.valueOf(content.length), name);
            assertEquals(getAttribute(plugin, "version", "checksum"), computeChecksum(name, content), name);
            return content;
        }
    }

    /** Written apart from the builder's, and byte by byte as the updater reads. */
    private static String computeChecksum(String name, byte[] content) throws Exception {
        Map<String, byte[]> parts = new TreeMap<>();
        if (name.endsWith(".jar")) {
            try (ZipInputStream jar = new ZipInputStream(new ByteArrayInputStream(content))) {
                for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
                    parts.put(entry.getName(), entry.getName().endsWith(".properties") ? skipComments(jar)
                            : entry.getName().equals("META-INF/MANIFEST.MF") ? new byte[0] : jar.readAllBytes());
                }
            }
        } else {
            parts.put(name, content);
        }
        MessageDigest digest = MessageDigest.getInstance("SHA-1");
        parts.forEach((part, bytes) -> {
            digest.update(part.getBytes(StandardCharsets.US_ASCII));
            digest.update(bytes);
        });
        return HexFormat.of().formatHex(digest.digest());
    }

    private static byte[] skipComments(InputStream in) throws IOException {
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        boolean atLineStart = true;
        boolean inComment = false;
        for (int next = in.read(); next >= 0; next = in.read()) {
            inComment = next != '\n' && (inComment || atLineStart && next == '#');
            atLineStart = atLineStart ? next == '#' : next == '\n';
            if (!inComment) {
                kept.write(next);
            }
        }
        return kept.toByteArray();
    }

    private static Map<String, Element> readIndex(URI site) throws Exception {
        try (InputStream in = new GZIPInputStream(site.resolve("db.xml.gz").toURL().openStream())) {
            Map<String, Element> index = new TreeMap<>();
            listElements(DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(in).getDocumentElement(),
                    "plugin").forEach(plugin -> index.put(plugin.getAttribute("filename"), plugin));
            return index;
        }
    }

    private static String getAttribute(Element plugin, String tag, String attribute) {
        return listElements(plugin, tag).findFirst().orElseThrow().getAttribute(attribute);
    }

    private static Stream<Element> listElements(Element parent, String tag) {
        NodeList nodes = parent.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i));
    }
}
