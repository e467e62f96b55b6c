package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The supported JVMs. */
enum Jvm {
    /** Fiji's version. The environment variable LAMP_JAVA_21 names its home. */
    JAVA_21,
    /** The JDK of the build. */
    JAVA_25;

    private static final Pattern WARNING = Pattern.compile("WARNING:|VM warning|\\[warning *]|SLF4J");

    /** Skips the test if the JVM is not installed, except in CI, where the test fails. */
    Path getHome() {
        if (this == JAVA_25) {
            return Path.of(System.getProperty("java.home"));
        }
        String home = System.getenv("LAMP_JAVA_21");
        assertTrue(home != null || !"true".equals(System.getenv("CI")), "CI requires LAMP_JAVA_21.");
        assumeTrue(home != null, "LAMP_JAVA_21 is not set.");
        return Path.of(home);
    }

    String getExecutable() {
        return getHome().resolve("bin/java").toString();
    }

    /** The executable, and the options that docs/install.md gives for ImageJ on this version. */
    List<String> getImageJCommand() {
        return this == JAVA_21 ? List.of(getExecutable())
                : List.of(getExecutable(), "--enable-native-access=ALL-UNNAMED");
    }

    static void assertNoWarning(String output) {
        assertFalse(WARNING.matcher(output).find(), output);
    }
}
