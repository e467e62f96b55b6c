package org.lampflow.cli;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import org.lampflow.command.host.CommandRegistry;
import org.lampflow.command.host.LampCommand;
import org.lampflow.linalg.Linalg;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;
import org.lampflow.task.Version;

/** The {@code lamp} program. The log and progress go to stderr, and what a command found to stdout. */
public final class Main {
    static final int FAILED = 1;
    static final int MISUSED = 2;
    private static final int INTERRUPTED = 130;

    private Main() {
    }

    public static void main(String[] arguments) {
        System.setProperty("java.awt.headless", "true");
        System.exit(run(arguments, System.out, System.err));
    }

    /** Returns the exit status. */
    public static int run(String[] arguments, PrintStream out, PrintStream err) {
        String first = arguments.length == 0 ? "" : arguments[0];
        if (first.equals("--version") || first.equals("-V")) {
            out.println("lamp " + Version.get());
            return 0;
        }
        if (first.equals("help") && arguments.length == 2) {
            return run(new String[] {arguments[1], "--help"}, out, err);
        }
        if (first.equals("--help") || first.equals("-h") || first.equals("help")) {
            out.print(formatOverview());
            return 0;
        }
        LampCommand command = CommandRegistry.createCommand(first);
        if (command == null) {
            err.print((first.isEmpty() ? "" : "lamp: There is no command \"" + first + "\".\n\n") + formatOverview());
            return MISUSED;
        }
        return runCommand(command, Arrays.copyOfRange(arguments, 1, arguments.length), out, err);
    }

    private static int runCommand(LampCommand command, String[] arguments, PrintStream out, PrintStream err) {
        String name = "lamp " + command.getShellName();
        if (command.isNumeric() && !Arrays.asList(arguments).contains("--help")) {
            Linalg.preload();
        }
        Arguments parsed = new Arguments(command);
        try {
            parsed.parseWords(arguments);
        } catch (LampException e) {
            err.println(name + ": " + e.getMessage() + "\nSee: " + name + " --help");
            return MISUSED;
        }
        if (parsed.isHelpRequested()) {
            out.print(parsed.formatHelp());
            return 0;
        }
        try (Terminal terminal = new Terminal(err)) {
            command.runInShell(new Task(terminal, parsed.getThreadCount()));
        } catch (LampException e) {
            err.println(name + ": " + e.getMessage());
            return FAILED;
        } catch (CancellationException e) {
            err.println(name + ": Cancelled.");
            return INTERRUPTED;
        }
        command.values().forEach((key, value) -> out.println(key + "=" + value));
        return 0;
    }

    private static String formatOverview() {
        StringBuilder text = new StringBuilder("Usage: lamp COMMAND [OPTIONS]\n"
                + "Fills gaps in PIV velocity series, removes noise and shows where to measure.\n\n");
        for (LampCommand command : CommandRegistry.createAllCommands()) {
            text.append(Text.format("  %-12s %s\n", command.getShellName(), command.getSummary()));
        }
        return text + "\nlamp COMMAND --help lists a command's options, and lamp --version prints the version.\n";
    }
}
