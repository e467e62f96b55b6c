package org.lampflow.command.host;

import ij.IJ;
import ij.Prefs;
import ij.WindowManager;
import ij.gui.GenericDialog;
import java.awt.Button;
import java.awt.Color;
import java.awt.FlowLayout;
import java.awt.GridBagConstraints;
import java.awt.Insets;
import java.awt.Label;
import java.awt.Panel;
import java.io.File;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.lampflow.task.LampException;

/** A command's dialog: the choices that matter first, and the rest behind a button. */
final class OptionsDialog {
    private static final int LONGEST_NOTE = 56;

    private final LampCommand command;
    private final String name;
    /** What stands in each widget. It is kept as typed, so that an invalid value can be corrected. */
    private final Map<Option, String> texts = new HashMap<>();

    OptionsDialog(LampCommand command) {
        this.command = command;
        name = command.getLabel().replace("...", "");
        Map<String, String> initial = command.listInitialTexts(WindowManager.getCurrentImage());
        for (Option option : command.getOptions()) {
            texts.put(option, initial.getOrDefault(option.getKey(), isRemembered(option)
                    ? Prefs.get(getPreferenceKey(option), option.getDefaultText()) : option.getDefaultText()));
        }
    }

    /** Sets the command's options, or throws {@link CancellationException}. */
    void askOptions() {
        boolean needsImage = command.getOptions().stream().anyMatch(option -> option.isImage() && option.isRequired());
        if (needsImage && WindowManager.getCurrentImage() == null) {
            throw Job.createNoImageError();
        }
        String problem = "";
        do {
            if (!showPage(createMainPage(problem))) {
                throw new CancellationException();
            }
            problem = applyTexts();
        } while (!problem.isEmpty() || !confirmReplacement());
        for (Option option : command.getOptions()) {
            if (isRemembered(option) || option.getKey().equals("model")) {
                Prefs.set(getPreferenceKey(option), option.getText());
            }
        }
    }

    private Page createMainPage(String problem) {
        GenericDialog dialog = new GenericDialog(name);
        dialog.setInsets(5, 5, 10);
        dialog.addMessage(HelpFormatter.wrapText(problem.isEmpty() ? command.getSummary() : problem), null,
                problem.isEmpty() ? null : new Color(0xb00020));
        Page page = new Page(dialog, listShownOptions(false));
        if (!listShownOptions(true).isEmpty()) {
            Label note = new Label(describeChanges());
            Button more = new Button("More options...");
            more.addActionListener(event -> {
                showPage(new Page(new GenericDialog(name + ": more options", IJ.getInstance()),
                        listShownOptions(true)));
                note.setText(describeChanges());
                note.invalidate();
                dialog.pack();
            });
            Panel row = new Panel(new FlowLayout(FlowLayout.LEFT, 5, 0));
            row.add(more);
            row.add(note);
            dialog.addPanel(row, GridBagConstraints.WEST, new Insets(12, 0, 0, 0));
        }
        return page;
    }

    private boolean showPage(Page page) {
        page.dialog.addHelp(HelpFormatter.formatHtml(command));
        page.dialog.showDialog();
        if (page.dialog.wasOKed()) {
            page.readers.forEach((option, reader) -> texts.put(option, reader.get()));
        }
        return page.dialog.wasOKed();
    }

    private List<Option> listShownOptions(boolean more) {
        return command.getOptions().stream()
                .filter(option -> !option.hasStyle(Style.NO_DIALOG) && option.hasStyle(Style.MORE) == more).toList();
    }

    /** A setting that is out of sight must not act unseen. */
    private String describeChanges() {
        String changed = listShownOptions(true).stream()
                .filter(option -> !texts.get(option).equals(option.getDefaultText()))
                .map(option -> MacroOptions.formatOption(option, new File(texts.get(option)).getName()))
                .collect(Collectors.joining(" "));
        return changed.isEmpty() ? "all at their defaults"
                : changed.length() > LONGEST_NOTE ? changed.substring(0, LONGEST_NOTE) + "..." : changed;
    }

    /** Returns what is wrong, or "". */
    private String applyTexts() {
        try {
            for (Option option : command.getOptions()) {
                option.resetValue();
                option.setText(texts.get(option));
                if (option.isRequired() && !option.isImage() && option.isDefault()) {
                    return "Please fill in: " + option.getLabel() + ".";
                }
            }
            return "";
        } catch (LampException e) {
            return e.getMessage();
        }
    }

    private boolean confirmReplacement() {
        for (Option option : command.getOptions()) {
            if (option.hasStyle(Style.SAVE) && option.getValue() != null && ((File) option.getValue()).isFile()) {
                GenericDialog question = new GenericDialog(name + ": replace?");
                question.addMessage(option.getValue() + "\nalready exists. Replace it?");
                question.setOKLabel("Replace");
                question.showDialog();
                if (!question.wasOKed()) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isRemembered(Option option) {
        return !option.isImage() && !option.hasStyle(Style.MASK) && !option.hasStyle(Style.SAVE)
                && !option.hasStyle(Style.ONCE)
                && !option.hasStyle(Style.NO_DIALOG);
    }

    /** The model that was last trained or used is offered by every command that asks for one. */
    private String getPreferenceKey(Option option) {
        boolean shared = option.getKey().equals("model") && (option.isRequired() || option.hasStyle(Style.SAVE));
        return "lamp." + (shared ? "" : command.getShellName() + ".") + option.getKey();
    }

    private final class Page {
        private final GenericDialog dialog;
        private final Map<Option, Supplier<String>> readers = new LinkedHashMap<>();

        Page(GenericDialog dialog, List<Option> options) {
            this.dialog = dialog;
            options.forEach(option -> readers.put(option, new OptionWidget(dialog, option)
                    .addToDialog(texts.get(option))));
        }
    }
}
