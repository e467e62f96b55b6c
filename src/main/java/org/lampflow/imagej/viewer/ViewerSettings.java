package org.lampflow.imagej.viewer;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.lampflow.study.analysis.FlowView;
import org.lampflow.task.Text;

/**
 * What the viewer's controls hold. The names are those of the options of LAMP Viewer and LAMP Figure.
 *
 * @param quantity a {@link Quantity#key}, or empty for the first channel
 * @param min NaN for automatic, like {@code max}
 */
public record ViewerSettings(String quantity, FlowView.Mode mode, double[] convection, double min, double max,
        Set<Layer> layers, int arrowSpacing, double arrowScale) {
    public static final ViewerSettings DEFAULT = new ViewerSettings("", FlowView.Mode.INSTANTANEOUS, new double[0],
            Double.NaN, Double.NaN, Set.of(Layer.ARROWS, Layer.RAW), 0, 1);

    /** What a checkbox turns on. */
    public enum Layer {
        ARROWS, STREAMLINES, HATCH, RAW;

        public String getKey() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public boolean hasLayer(Layer layer) {
        return layers.contains(layer);
    }

    /** The limits of another quantity do not apply. */
    public ViewerSettings withQuantity(String key) {
        return new ViewerSettings(key, mode, convection, Double.NaN, Double.NaN, layers, arrowSpacing, arrowScale);
    }

    public ViewerSettings withMode(FlowView.Mode value) {
        return new ViewerSettings(quantity, value, convection, min, max, layers, arrowSpacing, arrowScale);
    }

    public ViewerSettings withLayer(Layer layer, boolean isOn) {
        Set<Layer> changed = Arrays.stream(Layer.values()).filter(other -> other == layer ? isOn : hasLayer(other))
                .collect(Collectors.toSet());
        return new ViewerSettings(quantity, mode, convection, min, max, changed, arrowSpacing, arrowScale);
    }

    public ViewerSettings withArrowSize(int spacing, double scale) {
        return new ViewerSettings(quantity, mode, convection, min, max, layers, spacing, scale);
    }

    /** The text of each option. */
    public Map<String, String> formatOptions() {
        Map<String, String> texts = new HashMap<>(Map.of("quantity", quantity,
                "mode", mode.name().toLowerCase(Locale.ROOT), "min", formatLimit(min), "max", formatLimit(max),
                "convection", Arrays.stream(convection).mapToObj(Text::formatExact).collect(Collectors.joining(","))));
        for (Layer layer : Layer.values()) {
            texts.put(layer.getKey(), String.valueOf(hasLayer(layer)));
        }
        return texts;
    }

    private static String formatLimit(double limit) {
        return Double.isNaN(limit) ? "auto" : Text.formatExact(limit);
    }
}
