package org.lampflow.command.host;

import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.GenericDialog;
import ij.plugin.frame.RoiManager;
import java.awt.Button;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.FileDialog;
import java.awt.FlowLayout;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Label;
import java.awt.Panel;
import java.awt.TextField;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import javax.swing.JFileChooser;
import org.lampflow.imagej.roi.RoiRole;

/** Adds one option to a dialog. The widgets are read directly, as GenericDialog's getters record keys of their own. */
final class OptionWidget {
    private static final String PICK_FILE = "A file...";
    private static final int LONGEST_ITEM = 44;

    private final GenericDialog dialog;
    private final Option option;
    private final String label;

    OptionWidget(GenericDialog dialog, Option option) {
        this.dialog = dialog;
        this.option = option;
        label = option.getLabel() + ":";
    }

    /** Adds it with this text, and returns what reads the text back. */
    Supplier<String> addToDialog(String text) {
        if (option.isImage()) {
            return addChoice(listImages(), text);
        }
        if (option.hasStyle(Style.MASK)) {
            return addChoice(listMasks(), text);
        }
        if (option.isFlag() && !option.getDefaultText().isEmpty()) {
            dialog.addCheckbox(option.getLabel(), Boolean.parseBoolean(text));
            Checkbox box = (Checkbox) dialog.getCheckboxes().lastElement();
            return () -> String.valueOf(box.getState());
        }
        Map<String, String> items = new LinkedHashMap<>();
        option.getChoices().forEach(choice -> items.put(choice, describeChoice(choice)));
        if (option.isFlag()) {
            items.put("", "not stated");
            items.put("true", "yes");
            items.put("false", "no, all on every frame");
        }
        if (!items.isEmpty()) {
            return addChoice(items, text);
        }
        dialog.addStringField(label, text, option.isFile() || option.hasStyle(Style.RUNS) ? 28
                : option.isNumber() ? 8 : 18);
        TextField field = (TextField) dialog.getStringFields().lastElement();
        if (option.isFile()) {
            addBrowseButtons(field);
        } else if (option.hasStyle(Style.RUNS)) {
            addAppendButtons(field);
        } else if (option.getKey().equals("frames") && !option.isNumber()) {
            wrapInRow(field).add(new Label(" such as 1-100; empty for all"));
        }
        return () -> field.getText().trim();
    }

    /** The choices that several commands share, as a sentence with their label. */
    private String describeChoice(String choice) {
        switch (option.getKey() + "=" + choice) {
            case "marks=auto":
                return "what is hidden (or sensor windows)";
            case "marks=hidden":
                return "what is hidden";
            case "marks=measured":
                return "what was measured";
            case "outliers=auto":
                return "replace, if there are any";
            case "outliers=keep":
                return "keep them";
            case "outliers=median":
                return "replace, by the median test";
            case "outliers=model":
                return "replace, by the model's residual";
            case "unseen=leave":
                return "leave as NaN";
            default:
                return choice;
        }
    }

    private Map<String, String> listImages() {
        Map<String, String> items = new LinkedHashMap<>();
        ImagePlus active = WindowManager.getCurrentImage();
        boolean usesActive = active != null && (option.isRequired() || option.hasStyle(Style.ACTIVE));
        items.put("", usesActive ? active.getTitle() : "none");
        addImages(items, usesActive ? active : null);
        return items;
    }

    private Map<String, String> listMasks() {
        Map<String, String> items = new LinkedHashMap<>();
        ImagePlus active = WindowManager.getCurrentImage();
        boolean selected = active != null && active.getRoi() != null;
        if (option.getKey().equals("mask")) {
            items.put("", RoiRole.MASK.listRois(active).isEmpty() ? "the selected area, if there is one"
                    : "the selected area or mask ROIs");
            items.put(Job.NONE, "none");
        } else {
            boolean hasBody = option.getKey().equals("solid") && !RoiRole.BODY.listOverlayRois(active).isEmpty();
            items.put("", hasBody ? "the body ROIs" : "none");
            if (selected) {
                items.put(Job.SELECTION, "the selection");
            }
        }
        RoiManager manager = RoiManager.getInstance();
        if (manager != null && manager.getCount() > 0) {
            items.put(Job.MANAGER, "the ROI Manager (" + manager.getCount() + ")");
        }
        addImages(items, active);
        items.put(PICK_FILE, PICK_FILE);
        return items;
    }

    private static void addImages(Map<String, String> items, ImagePlus except) {
        for (String title : WindowManager.getImageTitles()) {
            if (except == null || !title.equals(except.getTitle())) {
                items.putIfAbsent(title, title);
            }
        }
    }

    /** The items map each value to what the user sees. */
    private Supplier<String> addChoice(Map<String, String> items, String text) {
        items.putIfAbsent(text, new File(text).getName());
        List<String> values = new ArrayList<>(items.keySet());
        String[] shown = items.values().stream().map(OptionWidget::shortenItem).toArray(String[]::new);
        dialog.addChoice(label, shown, shown[0]);
        Choice choice = (Choice) dialog.getChoices().lastElement();
        choice.select(values.indexOf(text));
        choice.addItemListener(event -> {
            if (values.get(choice.getSelectedIndex()).equals(PICK_FILE)) {
                File file = pickFile("");
                if (file != null) {
                    values.add(file.getPath());
                    choice.add(shortenItem(file.getName()));
                }
                choice.select(file == null ? 0 : values.size() - 1);
            }
        });
        return () -> values.get(choice.getSelectedIndex());
    }

    private static String shortenItem(String item) {
        return item.length() <= LONGEST_ITEM ? item
                : item.substring(0, LONGEST_ITEM / 2) + "..." + item.substring(item.length() - LONGEST_ITEM / 2 + 3);
    }

    /** GenericDialog's own file field can neither name a new file nor offer both files and folders. */
    private void addBrowseButtons(TextField field) {
        Panel row = wrapInRow(field);
        if (option.hasStyle(Style.DIRECTORY) || option.hasStyle(Style.FILE_OR_DIRECTORY)) {
            row.add(createButton("Folder...", field, () -> pickDirectory(field.getText())));
        }
        if (!option.hasStyle(Style.DIRECTORY)) {
            row.add(createButton(option.hasStyle(Style.FILE_OR_DIRECTORY) ? "File..." : "Browse...", field,
                    () -> pickFile(field.getText())));
        }
    }

    /** Each button appends to the list. A picker starts beside the last entry. */
    private void addAppendButtons(TextField field) {
        Supplier<String> getLast = () -> field.getText().replaceFirst("^.*;", "").trim();
        Panel row = wrapInRow(field);
        row.add(createAppendButton("Add folder...", field,
                () -> pickDirectory(Objects.toString(new File(getLast.get()).getParent(), ""))));
        row.add(createAppendButton("Add file...", field, () -> pickFile(getLast.get())));
        row.add(createAppendButton("Add open images", field, () -> String.join("; ", WindowManager.getImageTitles())));
    }

    private static Button createAppendButton(String text, TextField field, Supplier<?> picker) {
        Button button = new Button(text);
        button.addActionListener(event -> {
            String entry = Objects.toString(picker.get(), "");
            field.setText(field.getText() + (field.getText().isBlank() || entry.isEmpty() ? "" : "; ") + entry);
            field.setCaretPosition(field.getText().length());
        });
        return button;
    }

    /** Puts a row in the field's place, with the field as its first part. */
    private Panel wrapInRow(TextField field) {
        GridBagConstraints constraints = ((GridBagLayout) dialog.getLayout()).getConstraints(field);
        Panel row = new Panel(new FlowLayout(FlowLayout.LEFT, 0, 0));
        row.add(field);
        dialog.add(row, constraints);
        return row;
    }

    private static Button createButton(String text, TextField field, Supplier<File> picker) {
        Button button = new Button(text);
        button.addActionListener(event -> {
            File file = picker.get();
            if (file != null) {
                field.setText(file.getPath());
            }
        });
        return button;
    }

    private File pickFile(String start) {
        FileDialog picker = new FileDialog(dialog, option.getLabel(),
                option.hasStyle(Style.SAVE) ? FileDialog.SAVE : FileDialog.LOAD);
        picker.setDirectory(new File(start).getParent());
        picker.setFile(new File(start).getName());
        picker.setVisible(true);
        return picker.getFile() == null ? null : new File(picker.getDirectory(), picker.getFile());
    }

    private File pickDirectory(String start) {
        JFileChooser picker = new JFileChooser(start);
        picker.setDialogTitle(option.getLabel());
        picker.setFileSelectionMode(JFileChooser.DIRECTORIES_ONLY);
        return picker.showOpenDialog(dialog) == JFileChooser.APPROVE_OPTION ? picker.getSelectedFile() : null;
    }
}
