package org.lampflow.command.host;

import ij.ImagePlus;
import java.io.File;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.lampflow.task.LampException;
import org.scijava.ItemIO;
import org.scijava.plugin.Parameter;

/** One {@code @Parameter} field of a command, as macros, dialogs and the shell see it: as text. */
public final class Option {
    public static final String AUTO = "auto";
    private static final String EXTENSIONS = "extensions:";

    private final LampCommand command;
    private final Field field;
    private final Parameter declaration;
    private final List<String> styles;
    private final Object defaultValue;
    /** The titles or paths given for an image, which are looked up when the job asks for it. */
    private final List<String> names = new ArrayList<>();
    private boolean isGiven;

    private Option(LampCommand command, Field field, LampCommand untouched) {
        this.command = command;
        this.field = field;
        field.setAccessible(true);
        declaration = field.getAnnotation(Parameter.class);
        styles = Arrays.asList(declaration.style().split(","));
        defaultValue = readField(untouched);
    }

    /** Read by reflection, because SciJava's own reader would double the shell's start-up time. */
    static List<Option> listOptions(LampCommand command) {
        LampCommand untouched = CommandRegistry.instantiateCommand(command.getClass());
        List<Option> options = new ArrayList<>();
        for (Class<?> type = command.getClass(); type != null; type = type.getSuperclass()) {
            int index = 0;
            for (Field field : type.getDeclaredFields()) {
                Parameter parameter = field.getAnnotation(Parameter.class);
                if (parameter != null && parameter.type() == ItemIO.INPUT) {
                    Option option = new Option(command, field, untouched);
                    // Inherited options come first, except those for reading PIV files.
                    options.add(option.isImportOption() ? options.size() : index++, option);
                }
            }
        }
        List<Option> ordered = new ArrayList<>();
        for (int rank = 0; rank < 4; rank++) {
            for (Option option : options) {
                if (rank == (option.isRequired() ? 0 : !option.hasStyle(Style.MORE) ? 1 : option.hasStyle(Style.SAVE)
                        ? 3 : 2)) {
                    ordered.add(option);
                }
            }
        }
        return ordered;
    }

    public String getKey() {
        return field.getName().toLowerCase(Locale.ROOT);
    }

    /** The command or base class that has the field. */
    public Class<?> getDeclaringClass() {
        return field.getDeclaringClass();
    }

    public String getLabel() {
        return declaration.label();
    }

    /** What it does, with its choices and its default. */
    public String getHelp() {
        String help = declaration.description();
        if (!getChoices().isEmpty()) {
            help += " One of: " + String.join(", ", getChoices()) + ".";
        }
        if (!listExtensions().isEmpty()) {
            help += " Ends in " + formatExtensions() + ".";
        }
        boolean plain = getDefaultText().isEmpty() || Boolean.FALSE.equals(defaultValue);
        return plain ? help : help + " Default: " + getDefaultText() + ".";
    }

    /** Whether it has this {@link Style}. */
    public boolean hasStyle(String style) {
        if ((style.equals(Style.MORE) || style.equals(Style.NO_DIALOG)) && hasStyle(Style.PIV)
                && !command.showsPivOptions()) {
            return true;
        }
        if (style.equals(Style.MORE) && hasStyle(Style.VALUES) && !command.showsPivOptions()) {
            return true;
        }
        return styles.contains(style.substring(0, style.indexOf(',')));
    }

    /** Whether it is one of the options for reading PIV files and their values, which many commands share. */
    public boolean isImportOption() {
        return hasStyle(Style.PIV) || hasStyle(Style.VALUES);
    }

    public boolean isImage() {
        return field.getType() == ImagePlus.class;
    }

    public boolean isFile() {
        return field.getType() == File.class;
    }

    /** A boolean, or a Boolean that may also be left unset. */
    public boolean isFlag() {
        return field.getType() == boolean.class || field.getType() == Boolean.class;
    }

    public boolean isNumber() {
        return field.getType().isPrimitive() && !isFlag();
    }

    /** Only what has no default can be missing. */
    public boolean isRequired() {
        return declaration.required() && defaultValue == null && !isFlag();
    }

    public List<String> getChoices() {
        return Arrays.asList(declaration.choices());
    }

    public Object getValue() {
        return readField(command);
    }

    public List<String> getNames() {
        return names;
    }

    /** Whether {@link #setText} was called, if only with the default. */
    public boolean isGiven() {
        return isGiven;
    }

    public boolean isDefault() {
        return getText().equals(getDefaultText());
    }

    public String getDefaultText() {
        return formatValue(defaultValue);
    }

    public String getText() {
        return names.isEmpty() ? formatValue(getValue()) : names.get(0);
    }

    /** Sets the field from what the user typed. An image may be set several times, once for each run. */
    public void setText(String text) {
        isGiven = true;
        if (!isImage()) {
            writeField(parseValue(text));
            checkValue();
        } else if (!text.isEmpty()) {
            names.add(text);
        }
    }

    void resetValue() {
        names.clear();
        writeField(defaultValue);
    }

    /** Refuses a value that the declaration rules out, however it got into the field, and unwraps a path. */
    void checkValue() {
        Object value = getValue();
        if (value == null && defaultValue != null) {
            writeField(defaultValue);
        } else if (value instanceof ImagePlus image && image.getWidth() == 0) {
            String path = SeriesPathConverter.findPath(image);
            if (path == null) {
                throw new LampException(this + " is an empty image. If it was given as a path or a title, check that.");
            }
            resetValue();
            names.add(path);
        } else if (value instanceof Number && !(hasStyle(Style.AUTO) && value.equals(defaultValue))) {
            checkRange(((Number) value).doubleValue(), getText());
        } else if (value instanceof String && !getChoices().isEmpty() && !getChoices().contains(value)) {
            throw createValueError("one of " + String.join(", ", getChoices()), getText());
        } else if (value instanceof File && !listExtensions().isEmpty()) {
            String name = ((File) value).getName().toLowerCase(Locale.ROOT);
            boolean isDirectory = hasStyle(Style.FILE_OR_DIRECTORY)
                    && (((File) value).isDirectory() || !name.contains("."));
            if (!isDirectory && listExtensions().stream().noneMatch(extension -> name.endsWith("." + extension))) {
                throw createValueError("a name that ends in " + formatExtensions(), getText());
            }
        }
    }

    private Object parseValue(String text) {
        String word = text.trim().toLowerCase(Locale.ROOT);
        if (isFile()) {
            return word.isEmpty() ? null : ValueParser.parseFile(text);
        }
        if (isFlag()) {
            if (defaultValue == null && (word.isEmpty() || word.equals(AUTO))) {
                return null;
            }
            if (!word.matches("true|yes|on|1|false|no|off|0")) {
                throw createValueError("true or false", text);
            }
            return word.matches("true|yes|on|1");
        }
        if (isNumber()) {
            return hasStyle(Style.AUTO) && (word.isEmpty() || word.equals(AUTO)) ? defaultValue : parseNumber(text);
        }
        for (String choice : getChoices()) {
            if (choice.equalsIgnoreCase(word)) {
                return choice;
            }
        }
        return text;
    }

    private Object parseNumber(String text) {
        double number = ValueParser.parseNumber(text);
        checkRange(number, text);
        if (field.getType() == double.class) {
            return number;
        }
        if (field.getType() == long.class) {
            return (long) number;
        }
        return (int) number;
    }

    private void checkRange(double number, String text) {
        boolean whole = field.getType() != double.class;
        String min = declaration.min();
        String max = declaration.max();
        boolean fits = Double.isFinite(number) && (min.isEmpty() || number >= Double.parseDouble(min))
                && (max.isEmpty() || number <= Double.parseDouble(max))
                && (!whole || number == (field.getType() == long.class ? (long) number : (int) number));
        if (!fits) {
            String range = min.isEmpty() ? max.isEmpty() ? "" : " up to " + max
                    : " from " + min + (max.isEmpty() ? " up" : " to " + max);
            throw createValueError((whole ? "a whole number" : "a number") + range + (hasStyle(Style.AUTO) ? ", or auto"
                    : ""), text);
        }
    }

    private LampException createValueError(String expected, String text) {
        return new LampException(this + " must be " + expected + ", not \"" + text + "\".");
    }

    private List<String> listExtensions() {
        for (String style : styles) {
            if (style.startsWith(EXTENSIONS)) {
                return Arrays.asList(style.substring(EXTENSIONS.length()).split("/"));
            }
        }
        return new ArrayList<>();
    }

    private String formatExtensions() {
        return ("." + String.join(", .", listExtensions())).replaceFirst(", (\\S+)$", " or $1")
                + (hasStyle(Style.FILE_OR_DIRECTORY) ? ", unless it is a folder" : "");
    }

    private String formatValue(Object value) {
        if (hasStyle(Style.AUTO) && Objects.equals(value, defaultValue)) {
            return AUTO;
        }
        if (value instanceof Double && Double.isFinite((Double) value)) {
            return BigDecimal.valueOf((Double) value).stripTrailingZeros().toPlainString();
        }
        return value == null ? "" : isImage() ? ((ImagePlus) value).getTitle() : value.toString();
    }

    private Object readField(LampCommand owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private void writeField(Object value) {
        try {
            field.set(command, value);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Both names that a user may know it by. */
    @Override
    public String toString() {
        return getLabel().equalsIgnoreCase(getKey()) ? getLabel() : getLabel() + " (" + getKey() + ")";
    }
}
