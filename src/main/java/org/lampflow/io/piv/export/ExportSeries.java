package org.lampflow.io.piv.export;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Status;
import org.lampflow.io.piv.vectors.Flag;

/** The series of an export, as its writer needs to describe it. */
record ExportSeries(Layout layout, int frameCount, boolean hasUncertainty, SeriesMetadata metadata) {
    private static final Set<String> RESERVED_NAMES = Set.of("x", "y", "t", "dt", "time", "frame", "velocity",
            "components", "component_variables", "length_unit", "velocity_unit", "y_direction", "TimeValue");

    ExportSeries {
        metadata = metadata.withTimeline(metadata.getTimeline(frameCount));
    }

    int getNumber(int frame) {
        return metadata.timeline().getNumber(frame);
    }

    /** In seconds, or NaN. */
    double getTime(int frame) {
        return metadata.timeline().getTime(frame, layout.interval());
    }

    boolean hasTimes() {
        return !Double.isNaN(getTime(0));
    }

    String getUnit(int component) {
        return metadata.getUnit(layout, component);
    }

    /** Without the timeline, which the formats store in their own way. */
    String formatMetadata() {
        return metadata.withTimeline(SeriesMetadata.EMPTY.timeline()).formatText();
    }

    /** The components' names as distinct identifiers. */
    List<String> listVariableNames() {
        List<String> names = new ArrayList<>();
        for (String label : layout.componentNames()) {
            String name = label.replaceAll("[^A-Za-z0-9_]", "_");
            boolean usable = name.matches("(?!lamp_|c\\d+_)[A-Za-z]\\w{0,60}(?<!_sd)") && !names.contains(name)
                    && !RESERVED_NAMES.contains(name);
            names.add(usable ? name : "c" + (names.size() + 1) + "_" + name.substring(0, Math.min(name.length(), 40))
                    .replace("_sd", "sd"));
        }
        return names;
    }

    /** The text properties from which Import restores the series. */
    Map<String, String> listProperties() {
        Map<String, String> properties = new LinkedHashMap<>();
        // The first property's name marks the file as an export.
        properties.put(Flag.STATUS_NAME + "_codes", Flag.LAMP.getLegend());
        properties.put("length_unit", layout.grid().unit());
        properties.put("velocity_unit", layout.unit());
        properties.put("y_direction", layout.grid().yUp() ? "up" : "down");
        properties.put("components", layout.componentNames().stream().map(name -> name.replaceAll("\\R", " ") + "\n")
                .collect(Collectors.joining()));
        properties.put("component_variables", String.join("\n", listVariableNames()));
        properties.put("lamp_metadata", formatMetadata());
        return properties;
    }

    static byte getStoredStatus(Frame frame, int point) {
        return frame.status[point] == Status.HIDDEN ? Status.GAP : frame.status[point];
    }
}
