package org.lampflow.it;

import ij.IJ;
import ij.Menus;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Runs a macro with java.awt.headless=true. Plain ImageJ fills its command table while it builds its menus, which needs
 * a display, and Fiji patches that. This fills the table from the same files, and leaves all else as it is.
 */
public final class HeadlessLauncher {
    private HeadlessLauncher() {
    }

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        System.setProperty("java.awt.headless", "true");
        Launcher.startTimeout();
        Hashtable<String, String> commands = new Hashtable<>(Map.of("Close", "ij.plugin.Commands(\"close\")",
                "Crop", "ij.plugin.Resizer(\"crop\")"));
        for (String resource : List.of("IJ_Props.txt", "plugins.config")) {
            try (InputStream in = IJ.getClassLoader().getResourceAsStream(resource)) {
                Pattern.compile("(?m)^[^#\"\n]*\"([^\"\\[]+)[^\"]*\", *(\\S.*)$")
                        .matcher(new String(in.readAllBytes(), StandardCharsets.ISO_8859_1)).results()
                        .forEach(entry -> commands.put(entry.group(1), entry.group(2).trim()));
            }
        }
        Field table = Menus.class.getDeclaredField("pluginsTable");
        table.setAccessible(true);
        table.set(null, commands);
        IJ.runMacroFile(arguments[0]);
        System.exit(0);
    }
}
