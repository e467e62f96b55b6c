package org.lampflow.command.host;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.scijava.plugin.Plugin;

/** Finds commands by their shell names: {@code train} is the class TrainCommand. Only that class is loaded. */
public final class CommandRegistry {
    private static final String PREFIX = "org.lampflow.command.";
    private static final String SUFFIX = "Command";

    private CommandRegistry() {
    }

    /** A new command, or null if there is none of this name. */
    public static LampCommand createCommand(String name) {
        if (!name.matches("[a-z]+")) {
            return null;
        }
        try {
            Class<?> type = Class.forName(PREFIX + name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1)
                    + SUFFIX);
            return type.isAnnotationPresent(Plugin.class) ? instantiateCommand(type.asSubclass(LampCommand.class))
                    : null;
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    /** The demo, then the commands of the menu in its order. */
    public static List<LampCommand> createAllCommands() {
        List<LampCommand> commands = new ArrayList<>();
        commands.add(createCommand("demo"));
        Pattern entry = Pattern.compile("^Plugins>.*" + Pattern.quote(PREFIX) + "(\\w+)" + SUFFIX + "$");
        try (BufferedReader menu = new BufferedReader(new InputStreamReader(
                CommandRegistry.class.getResourceAsStream("/plugins.config"), StandardCharsets.UTF_8))) {
            menu.lines().map(entry::matcher).filter(Matcher::find)
                    .forEach(match -> commands.add(createCommand(match.group(1).toLowerCase(Locale.ROOT))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return commands;
    }

    static String getShellName(Class<? extends LampCommand> type) {
        return type.getSimpleName().replace(SUFFIX, "").toLowerCase(Locale.ROOT);
    }

    static LampCommand instantiateCommand(Class<? extends LampCommand> type) {
        try {
            return type.getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
