package org.lampflow.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.lampflow.command.host.CommandRegistry;
import org.lampflow.command.host.LampCommand;
import org.lampflow.command.host.Option;
import org.lampflow.command.host.Style;

/** Writes the part of docs/commands.md that comes from the commands' declarations. */
public final class ReferenceGenerator {
    static final Path PAGE = Path.of("docs", "commands.md");
    private static final String MARK = "<!-- The rest is generated: mvn test -Dtest=ReferenceTest -Dregenerate -->\n";

    private static final List<SharedOptions> SHARED = List.of(
            new SharedOptions(SeriesCommand.class, "Series options", "repair", "Where a command writes no status "
                    + "file, `status` is another name for `inputstatus`."),
            new SharedOptions(MaskedCommand.class, "Mask options", "repair", "[Masks](masks.md) has examples."),
            new SharedOptions(PivFilesCommand.class, "PIV file options", "import", "The labels are those of Import's "
                    + "dialog. Other dialogs show only `zeromissing` and `velocityunit`, which apply to images too."));

    /** The options of a base class, described once as {@code commandName} has them. */
    private record SharedOptions(Class<?> owner, String heading, String commandName, String note) {
        String formatLink() {
            String text = heading.startsWith("PIV") ? heading : heading.toLowerCase(Locale.ROOT);
            return "[" + text + "](#" + heading.toLowerCase(Locale.ROOT).replace(' ', '-') + ")";
        }
    }

    private ReferenceGenerator() {
    }

    public static void main(String[] none) throws IOException {
        Files.writeString(PAGE, generatePage());
    }

    static String readPage() throws IOException {
        return Files.readString(PAGE).replace("\r\n", "\n");
    }

    static String generatePage() throws IOException {
        String stored = readPage();
        StringBuilder page = new StringBuilder(stored.substring(0, stored.indexOf(MARK))).append(MARK);
        List<LampCommand> commands = CommandRegistry.createAllCommands();
        page.append("\n## The commands\n\n| Shell | Menu and macro | Job |\n|---|---|---|\n");
        for (LampCommand command : commands) {
            page.append("| [`" + command.getShellName() + "`](#" + command.getShellName() + ") | "
                    + (command.getShellName().equals("demo") ? "" : command.getLabel()) + " | " + command.getSummary()
                    + " |\n");
        }
        for (SharedOptions shared : SHARED) {
            page.append("\n## " + shared.heading + "\n\n" + wrapLines(shared.note) + "\n\n").append(formatTable(
                    CommandRegistry.createCommand(shared.commandName), type -> type == shared.owner));
        }
        for (LampCommand command : commands) {
            page.append("\n## " + command.getShellName() + "\n\n")
                    .append(wrapLines(escapeMarkdown((command.getSummary() + "\n\n" + command.getDetails()).trim())))
                    .append("\n\n" + formatExample(command))
                    .append(formatTable(command, type -> SHARED.stream().noneMatch(shared -> shared.owner == type)));
            String links = SHARED.stream().filter(shared -> shared.owner.isInstance(command))
                    .map(SharedOptions::formatLink).collect(Collectors.joining(", "));
            page.append(links.isEmpty() ? ""
                    : "\nIt also takes the " + links.replaceFirst(", ([^,]*)$", " and $1") + ".\n");
        }
        return page.toString();
    }

    /** Empty for a command that has required options and no example, as it has no use in a shell. */
    private static String formatExample(LampCommand command) {
        return command.getExample().isEmpty() && command.getOptions().stream().anyMatch(Option::isRequired) ? ""
                : "    lamp " + (command.getShellName() + " " + command.getExample()).trim() + "\n\n";
    }

    private static String wrapLines(String text) {
        return text.replaceAll("(?m)(?:^|\\G)(?=.{101})(.{1,100}|\\S+) ", "$1\n");
    }

    private static String formatTable(LampCommand command, Predicate<Class<?>> isListed) {
        return command.getOptions().stream().filter(option -> isListed.test(option.getDeclaringClass()))
                .map(option -> formatRow(command, option))
                .collect(Collectors.joining("", "| Key | In the dialog | Meaning |\n|---|---|---|\n", ""));
    }

    private static String formatRow(LampCommand command, Option option) {
        String keys = command.listKeys(option).stream().map(key -> "`" + key + "`").collect(Collectors.joining(", "));
        String dialog = !command.hasDialog() || option.hasStyle(Style.NO_DIALOG) ? ""
                : (option.hasStyle(Style.MORE) ? "More: " : "") + option.getLabel();
        String note = option.isRequired() && !option.isImage() ? " Required."
                : option.isRequired() || option.hasStyle(Style.SHELL_REQUIRED) ? " Required in the shell."
                : option.hasStyle(Style.NO_SHELL) ? " Not in the shell." : "";
        return "| " + keys + " | " + dialog + " | " + escapeMarkdown(option.getHelp()) + note + " |\n";
    }

    private static String escapeMarkdown(String text) {
        return text.replaceAll("[|*<]", "\\\\$0");
    }
}
