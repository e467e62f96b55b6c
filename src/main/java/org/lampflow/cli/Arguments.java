package org.lampflow.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lampflow.command.host.LampCommand;
import org.lampflow.command.host.Option;
import org.lampflow.command.host.Style;
import org.lampflow.task.LampException;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Gives picocli a command's options. It only splits the words: values are read as those of a macro are. */
final class Arguments {
    private static final int MAX_THREADS = 1024;

    private final LampCommand command;
    private final CommandSpec spec = CommandSpec.create();
    private final Map<Option, OptionSpec> specs = new LinkedHashMap<>();
    private ParseResult result;
    private int threads = Runtime.getRuntime().availableProcessors();

    Arguments(LampCommand command) {
        this.command = command;
        spec.name("lamp " + command.getShellName()).interpolateVariables(false);
        for (Option option : command.getOptions()) {
            if (!option.hasStyle(Style.NO_SHELL)) {
                specs.put(option, createSpec(option));
                spec.addOption(specs.get(option));
            }
        }
        spec.addOption(OptionSpec.builder("--threads").type(String.class).paramLabel("N")
                .description("The number of threads. Default: one for each core.").build());
        spec.addOption(OptionSpec.builder("-h", "--help").usageHelp(true).description("Shows this help.").build());
    }

    private OptionSpec createSpec(Option option) {
        String[] names = command.listKeys(option).stream().map(key -> "--" + key).toArray(String[]::new);
        OptionSpec.Builder builder = OptionSpec.builder(names).description(escapeFormat(option.getHelp()));
        if (option.isImage()) {
            return builder.type(List.class).auxiliaryTypes(String.class).arity("1..*").hideParamSyntax(true)
                    .paramLabel("PATH").build();
        }
        if (option.isFlag()) {
            return builder.type(String.class).arity("0..1").fallbackValue("true").paramLabel("false").build();
        }
        return builder.type(String.class).paramLabel(getValueLabel(option)).build();
    }

    private static String getValueLabel(Option option) {
        return option.isFile() || option.isImage() || option.hasStyle(Style.MASK) ? "PATH"
                : option.isNumber() ? "N" : "VALUE";
    }

    void parseWords(String[] arguments) {
        try {
            // A file name that starts with @ is a file name.
            result = new CommandLine(spec).setExpandAtFiles(false).parseArgs(arguments);
        } catch (UnmatchedArgumentException e) {
            List<String> similar = e.getSuggestions();
            throw new LampException(e.getMessage() + "." + (similar.isEmpty() ? ""
                    : " Did you mean " + String.join(" or ", similar) + "?"), e);
        } catch (ParameterException e) {
            throw new LampException(e.getMessage() + ".", e);
        }
        specs.forEach((option, given) -> given.stringValues().forEach(option::setText));
        String count = result.matchedOptionValue("--threads", String.valueOf(Math.min(threads, MAX_THREADS)));
        if (!count.matches("[1-9]\\d{0,3}") || Integer.parseInt(count) > MAX_THREADS) {
            throw new LampException("Threads must be a whole number from 1 to " + MAX_THREADS + ", not \"" + count
                    + "\".");
        }
        threads = Integer.parseInt(count);
    }

    boolean isHelpRequested() {
        return result.isUsageHelpRequested();
    }

    int getThreadCount() {
        return threads;
    }

    String formatHelp() {
        StringBuilder synopsis = new StringBuilder(spec.name());
        for (Option option : specs.keySet()) {
            if (option.isRequired() || option.hasStyle(Style.SHELL_REQUIRED)) {
                synopsis.append(" --").append(option.getKey()).append(' ').append(getValueLabel(option));
            }
        }
        spec.parser().separator(" ");
        spec.usageMessage().width(100).longOptionsMaxWidth(26).sortOptions(false)
                .customSynopsis(synopsis + " [OPTIONS]")
                .description(escapeFormat((command.getSummary() + "\n\n" + command.getDetails()).trim() + "\n"))
                .footer(command.getExample().isEmpty() ? ""
                        : escapeFormat("\nExample: " + spec.name() + " " + command.getExample()));
        return new CommandLine(spec).getUsageMessage(Ansi.OFF);
    }

    /** picocli takes descriptions as format strings. */
    private static String escapeFormat(String text) {
        return text.replace("%", "%%").replace("\n", "%n");
    }
}
