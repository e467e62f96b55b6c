package org.lampflow.imagej.viewer;

import ij.IJ;
import ij.WindowManager;
import ij.plugin.frame.Recorder;
import ij.util.Tools;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Component;
import java.awt.FlowLayout;
import java.awt.GridLayout;
import java.awt.Label;
import java.awt.Panel;
import java.awt.TextField;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.lampflow.imagej.roi.RoiRole;
import org.lampflow.imagej.viewer.ViewerSettings.Layer;
import org.lampflow.study.analysis.FlowView;
import org.lampflow.study.analysis.Quantity;
import org.lampflow.task.LampException;

/** The two rows of widgets above the field. Each is named after its option. */
final class ViewerControls extends Panel {
    private static final long serialVersionUID = 1L;
    private static final List<String> COMMANDS = List.of("Repair...", "Calibrate...", "Figure...", "Movie...",
            "Profiles...", "Spectrum...", "POD...", "Statistics...", "Viewer...");

    private final ViewerWindow window;
    private final Choice quantity = new Choice();
    private final Choice mode = new Choice();
    private final TextField min = new TextField(4);
    private final TextField max = new TextField(4);
    private final TextField convection = new TextField(6);
    private final EnumMap<Layer, Checkbox> layers = new EnumMap<>(Layer.class);

    ViewerControls(ViewerWindow window) {
        super(new GridLayout(2, 1));
        this.window = window;
        Panel first = new Panel(new FlowLayout(FlowLayout.LEFT, 4, 1));
        Panel second = new Panel(new FlowLayout(FlowLayout.LEFT, 4, 1));
        // The widest entry sets the width before the series' own entries are known.
        quantity.add("divergence  ");
        quantity.addItemListener(event -> changeSettings(window.getSettings()
                .withQuantity(quantity.getSelectedItem())));
        Arrays.stream(FlowView.Mode.values()).forEach(value -> mode.add(value.name().toLowerCase(Locale.ROOT)));
        mode.addItemListener(event -> readWidgets());
        List.of(min, max, convection).forEach(field -> field.addActionListener(event -> readWidgets()));
        addWidget(first, "quantity", quantity);
        addWidget(first, "mode", mode);
        first.add(new Label("Limits", Label.RIGHT));
        addWidget(first, "min", min);
        addWidget(first, "max", max);
        first.add(new Label("Subtract u,v", Label.RIGHT));
        addWidget(first, "convection", convection);
        for (Layer layer : Layer.values()) {
            Checkbox box = new Checkbox(layer.name().charAt(0) + layer.getKey().substring(1));
            box.addItemListener(event -> changeSettings(window.getSettings().withLayer(layer, box.getState())));
            layers.put(layer, box);
            addWidget(second, layer.getKey(), box);
        }
        addWidget(second, "role", createMenu("Selection is", Arrays.stream(RoiRole.values()).map(RoiRole::getKey)
                .toList(), this::assignRole));
        addWidget(second, "command", createMenu("Run", COMMANDS, command -> {
            WindowManager.setCurrentWindow(window);
            IJ.doCommand("LAMP " + command);
        }));
        add(first);
        add(second);
    }

    private static void addWidget(Panel row, String name, Component widget) {
        widget.setName(name);
        row.add(widget);
    }

    private static Choice createMenu(String prompt, List<String> items, Consumer<String> action) {
        Choice menu = new Choice();
        menu.add(prompt);
        items.forEach(menu::add);
        menu.addItemListener(event -> {
            int index = menu.getSelectedIndex();
            menu.select(0);
            if (index > 0) {
                action.accept(items.get(index - 1));
            }
        });
        return menu;
    }

    private void assignRole(String key) {
        try {
            String name = RoiRole.valueOf(key.toUpperCase(Locale.ROOT)).assignToSelection(window.getImagePlus());
            window.showMessage("");
            if (IJ.recording() && !Recorder.scriptMode()) {
                Recorder.recordString("Roi.setName(\"" + name + "\");\nOverlay.addSelection;\n"
                        + "run(\"Select None\");\n");
            }
        } catch (LampException e) {
            window.showMessage(e.getMessage());
        }
    }

    private void readWidgets() {
        ViewerSettings current = window.getSettings();
        try {
            changeSettings(new ViewerSettings(current.quantity(), FlowView.Mode.values()[mode.getSelectedIndex()],
                    convection.getText().isBlank() ? new double[0] : Arrays.stream(convection.getText().trim()
                            .split("[\\s,;]+")).mapToDouble(ViewerControls::parseNumber).toArray(),
                    parseLimit(min.getText()), parseLimit(max.getText()), current.layers(), current.arrowSpacing(),
                    current.arrowScale()));
        } catch (LampException e) {
            window.showMessage(e.getMessage());
        }
    }

    private static double parseLimit(String text) {
        return text.isBlank() || text.trim().equalsIgnoreCase("auto") ? Double.NaN : parseNumber(text);
    }

    private static double parseNumber(String text) {
        double number = Tools.parseDouble(text);
        if (!Double.isFinite(number)) {
            throw new LampException("\"" + text + "\" is not a number. Write one such as -0.5.");
        }
        return number;
    }

    private void changeSettings(ViewerSettings settings) {
        window.requestScene(settings);
        // ImageJ's shortcuts need the focus on the canvas.
        window.getCanvas().requestFocusInWindow();
    }

    void showScene(ViewerScene scene) {
        List<String> keys = scene.quantities().stream().map(Quantity::key).toList();
        if (!keys.equals(IntStream.range(0, quantity.getItemCount()).mapToObj(quantity::getItem).toList())) {
            quantity.removeAll();
            keys.forEach(quantity::add);
        }
        quantity.select(scene.style().quantity().key());
        Map<String, String> texts = scene.settings().formatOptions();
        mode.select(texts.get(mode.getName()));
        List.of(min, max, convection).forEach(field -> field.setText(texts.get(field.getName())));
        layers.forEach((layer, box) -> {
            box.setEnabled(switch (layer) {
                case RAW -> scene.hasRaw();
                case HATCH -> true;
                case ARROWS, STREAMLINES -> Quantity.hasVectors(scene.view().flow());
            });
            box.setState(box.isEnabled() && scene.settings().hasLayer(layer));
        });
    }
}
