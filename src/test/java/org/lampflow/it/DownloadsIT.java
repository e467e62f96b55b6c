package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.task.Version;

/** The zips, installed as docs/install.md says. */
@EnabledIfSystemProperty(named = "downloads", matches = ".*", disabledReason = "It needs -Ddownloads.")
class DownloadsIT {
    private static final String ABOUT = "run(\"About LAMP\");";
    private static final String COMPLETE = "The installation is complete.";
    private static final String OPENBLAS = "Linear algebra: OpenBLAS";
    private static final String FOREIGN_EJML = "cp \"$OTHER\"/ejml-* jars; ";
    private static final String NAME = "lamp-" + Version.get();
    private static final Path JAR = Path.of(System.getProperty("lamp.jar"));

    @TempDir
    private Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"linux-x86_64", "linux-arm64", "windows-x86_64", "macosx-x86_64", "macosx-arm64"})
    void fijiZipHoldsThePluginAndOpenBlasAlone(String platform) throws IOException {
        List<String> entries = entries(zip("fiji-" + platform));
        assertEquals(List.of("jars/javacpp-1.5.10-" + platform + ".jar", "jars/javacpp-1.5.10.jar",
                "jars/openblas-0.3.26-1.5.10-" + platform + ".jar", "jars/openblas-0.3.26-1.5.10.jar",
                "plugins/" + JAR.getFileName()),
                entries.stream().filter(name -> name.endsWith(".jar")).sorted().toList());
        assertTrue(entries.contains("licenses/LAMP/OpenBLAS.txt"));
    }

    @Test
    void pluginJarCannotClashWithAnother() throws IOException {
        String own = "(org/lampflow|macros|script_templates/LAMP|META-INF/(licenses|maven/org.lampflow))/.*"
                + "|META-INF/services/org.lampflow.shaded.*"
                + "|plugins.config|META-INF/MANIFEST.MF|META-INF/json/org.scijava.plugin.Plugin|.*/";
        List<String> entries = entries(JAR);
        assertEquals(List.of(),
                entries.stream().filter(name -> !name.matches(own)).toList());
        for (Path macro : RealImageJ.macros()) {
            assertTrue(entries.contains("script_templates/LAMP/" + macro.getFileName()), macro.toString());
        }
    }

    @ParameterizedTest
    @EnumSource
    void standaloneRunsInAPathWithSpacesAndAccents(Jvm jvm) throws Exception {
        Shell shell = new Shell(directory, "mkdir \"$3\"; cd \"$3\"; unzip -q \"$1\"; export JAVA_HOME=\"$2\";"
                + "lamp=$PWD/" + NAME + "/lamp; \"$lamp\" demo;"
                + "\"$lamp\" sample --frames 30 --gaps 0.05 --output 'entrée 1.tif';"
                + "\"$lamp\" repair --input 'entrée 1.tif' --output réparé.npy --patch 16 --modes 4",
                zip("standalone"), jvm.getHome(), "Données de l'été");
        assertTrue(shell.output().contains("error"), shell.output());
        assertTrue(shell.errors().contains(OPENBLAS), shell.errors());
        Jvm.assertNoWarning(shell.output() + shell.errors());
        assertTrue(Files.size(directory.resolve("Données de l'été/lamp-demo.png")) > 0);
        assertTrue(Files.size(directory.resolve("Données de l'été/réparé.npy")) > 0);
    }

    @Test
    void everyExampleRunsInFijiLatest() throws Exception {
        runEveryExample(fiji(Jvm.JAVA_21, "true"), OPENBLAS + " 0.3.26");
    }

    @Test
    void everyExampleRunsWithoutTheNativeLibrary() throws Exception {
        runEveryExample(fiji(Jvm.JAVA_21, FOREIGN_EJML + "rm jars/*-linux-*"),
                "native library for this platform is not");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', value = {
        "25 | true | " + OPENBLAS + " | " + COMPLETE,
        "21 | " + FOREIGN_EJML + "rm jars/javacpp* jars/openblas* | its jars are not installed | unpack LAMP's zip",
        "21 | rm jars/javacpp*; cp \"$OTHER\"/javacpp-* jars | EJML | other versions of javacpp"})
    void repairRunsInOtherInstallations(int java, String change, String backend, String advice) throws Exception {
        String output = fiji(Jvm.valueOf("JAVA_" + java), change).run(
                "run(\"LAMP Open Sample\", \"frames=30 gaps=0.05\");"
                + "run(\"LAMP Repair...\", \"patch=16 modes=4 method=gappy-pod\");" + ABOUT);
        assertTrue(output.matches("(?s).*Filled .*" + backend + ".*Java " + java + ".*" + advice + ".*"), output);
        Jvm.assertNoWarning(output);
    }

    @Test
    void aboutDiagnosesPlainImageJAndItsRemedyWorks() throws Exception {
        RealImageJ imageJ = fiji(Jvm.JAVA_21, "rm -r jars; cp plugins/LAMP_* plugins/LAMP_-0.0.1.jar");
        String about = imageJ.run(ABOUT);
        for (String expected : new String[] {Version.get(), "Missing: scijava-common, parsington, imglib2",
            "standalone zip", "more than once", "arXiv:2603.02028"}) {
            assertTrue(about.contains(expected), about);
        }
        new Shell(directory, "rm -r plugins; unzip -q \"$1\"; cp -R \"$2/plugins\" \"$2/jars\" .",
                zip("standalone"), NAME).output();
        String mended = imageJ.run(ABOUT + "run(\"LAMP Open Sample\", \"gaps=0.1\"); print(nImages + \" image\");");
        assertTrue(mended.contains(COMPLETE) && mended.contains("1 image"), mended);
    }

    private void runEveryExample(RealImageJ imageJ, String backend) throws Exception {
        StringBuilder logs = new StringBuilder();
        for (Path macro : RealImageJ.macros()) {
            logs.append(imageJ.run(directory.resolve("macros/LAMP").resolve(macro.getFileName())));
        }
        assertTrue(logs.toString().contains(backend), logs.toString());
        Jvm.assertNoWarning(logs.toString());
    }

    /** Plain ImageJ with Fiji's libraries and the Fiji zip, and then a change to that. */
    private RealImageJ fiji(Jvm jvm, String change) throws Exception {
        assumeTrue(System.getProperty("os.name").equals("Linux"), "The tests in ImageJ need Linux.");
        new Shell(directory, "LIB=$1; OTHER=$2; unzip -q \"$3\"; cp \"$LIB\"/ij-* ij.jar;"
                + "cp \"$LIB\"/parsington-* \"$LIB\"/scijava-common-* \"$OTHER\"/imglib2-* jars; " + change,
                System.getProperty("lamp.lib"), JAR.resolveSibling("other-versions"),
                zip(System.getProperty("os.arch").equals("aarch64") ? "fiji-linux-arm64" : "fiji-linux-x86_64"))
                .output();
        return new RealImageJ(directory, jvm.getImageJCommand());
    }

    private static Path zip(String kind) {
        return JAR.resolveSibling("downloads").resolve(NAME + "-" + kind + ".zip");
    }

    private static List<String> entries(Path zip) throws IOException {
        try (ZipFile file = new ZipFile(zip.toFile())) {
            return file.stream().map(ZipEntry::getName).toList();
        }
    }
}
