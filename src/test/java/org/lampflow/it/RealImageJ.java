package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A plain ImageJ with LAMP installed, run in a process of its own on a virtual display. The directory holds ij.jar,
 * plugins/ and jars/, as an installation does, and serves as the user's home and the working directory too.
 */
public final class RealImageJ {
    /** The name that Fiji's updater has for this machine's platform. */
    static final String PLATFORM = System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux64";
    private static final String FINISHED = "The macro ran to its end.";

    private final Path directory;
    private final List<String> java;

    /** An installation that is already laid out. The command is a java executable and any options for it. */
    public RealImageJ(Path directory, List<String> java) {
        this.directory = directory;
        this.java = new ArrayList<>(java);
    }

    /** Installs the packaged jar and its libraries in an empty directory, for the Java that runs the tests. */
    public static RealImageJ install(Path directory) throws IOException {
        Path jar = Path.of(System.getProperty("lamp.jar"));
        Files.copy(jar, Files.createDirectories(directory.resolve("plugins")).resolve(jar.getFileName()));
        Path jars = Files.createDirectories(directory.resolve("jars"));
        for (Path library : list(Path.of(System.getProperty("lamp.lib")))) {
            String name = library.getFileName().toString();
            Files.copy(library,
                    name.matches("ij-[\\d.]+\\w?\\.jar") ? directory.resolve("ij.jar") : jars.resolve(name));
        }
        return new RealImageJ(directory, Jvm.JAVA_25.getImageJCommand());
    }

    /** The example macros. */
    public static List<Path> macros() throws IOException {
        return list(Path.of("macros")).stream().filter(file -> file.toString().endsWith(".ijm")).toList();
    }

    private static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.sorted().toList();
        }
    }

    public Path getDirectory() {
        return directory;
    }

    /** Runs a macro with -batch, and fails unless it reaches its end. Returns all that was printed. */
    public String run(String macro) throws IOException, InterruptedException {
        return requireFinished(attempt(macro));
    }

    private static String requireFinished(String output) {
        assertTrue(finished(output) && !output.contains("\tat "), output);
        return output;
    }

    public String run(Path macro) throws IOException, InterruptedException {
        return run(Files.readString(macro));
    }

    /** Like {@link #run}, with java.awt.headless=true and no display. */
    public String runHeadless(String macro) throws IOException, InterruptedException {
        return requireFinished(launch(List.of(), HeadlessLauncher.class, writeMacro(macro)));
    }

    /** Runs a macro that may be stopped. ImageJ exits with 0 either way, so ask {@link #finished}. */
    public String attempt(String macro) throws IOException, InterruptedException {
        return launch(getDisplayCommand(), Launcher.class, writeMacro(macro));
    }

    private String writeMacro(String macro) throws IOException {
        return Files.writeString(Files.createTempFile(directory, "macro", ".ijm"),
                macro + "\nprint(\"" + FINISHED + "\");\n").toString();
    }

    public static boolean finished(String output) {
        return output.contains(FINISHED);
    }

    /** Runs the main method of a test class that uses ij alone under a window manager, and expects exit status 0. */
    public String drive(Class<?> main, String... arguments) throws IOException, InterruptedException {
        requireProgram("openbox");
        List<String> prefix = new ArrayList<>(getDisplayCommand());
        prefix.addAll(List.of("sh", "-c", "rm -f wm-ready; HOME=$PWD openbox --startup 'touch wm-ready' > wm.log 2>&1 &"
                + "until [ -e wm-ready ]; do kill -0 $! || exit; sleep 0.1; done; exec \"$@\"", "sh"));
        return launch(prefix, main, arguments);
    }

    private String launch(List<String> prefix, Class<?> main, String... arguments)
            throws IOException, InterruptedException {
        Path temporary = Files.createDirectories(directory.resolve("tmp"));
        List<String> command = new ArrayList<>(prefix);
        command.addAll(java);
        // Fiji's launcher adds the directory of the platform's jars, which plain ImageJ does not search.
        String classPath = String.join(File.pathSeparator, directory.resolve("ij.jar").toString(),
                getTestClassPath(), directory + "/jars/" + PLATFORM + "/*");
        command.addAll(List.of("-Duser.home=" + directory, "-Dplugins.dir=" + directory,
                "-Djava.io.tmpdir=" + temporary, "-cp", classPath, main.getName()));
        command.addAll(Arrays.asList(arguments));
        Path log = Files.createTempFile(directory, "output", ".txt");
        Process process = new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true)
                .redirectOutput(log.toFile()).start();
        boolean ended = process.waitFor(Launcher.TIMEOUT_MINUTES + 1, TimeUnit.MINUTES);
        process.destroy();
        String output = Files.readString(log);
        assertTrue(ended && process.exitValue() == 0, output);
        return output;
    }

    private static String getTestClassPath() {
        return new File(URI.create(RealImageJ.class.getProtectionDomain().getCodeSource().getLocation()
                .toString())).getPath();
    }

    private static List<String> getDisplayCommand() {
        requireProgram("xvfb-run");
        return List.of("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24");
    }

    /** Skips the test if the program is not on the PATH, except in CI, where the test fails. */
    static void requireProgram(String name) {
        boolean installed = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(entry -> new File(entry, name).canExecute());
        assertTrue(installed || !"true".equals(System.getenv("CI")), "CI requires " + name + ".");
        assumeTrue(installed, name + " is not installed.");
    }
}
