package org.lampflow.field;

import java.util.Arrays;
import java.util.Locale;

/**
 * What a series carries besides its {@link Layout} and its frames. Every format stores it as the same lines of text.
 *
 * @param fillId equal for a filled series and the error bars that were computed with it; empty if unknown
 * @param provenance lines that state the version, the source, the mask and the settings
 */
public record SeriesMetadata(Content content, Timeline timeline, String fillId, String provenance) {
    public static final SeriesMetadata EMPTY = new SeriesMetadata(Content.SERIES, Timeline.createRegular(0), "", "");
    /** The start of every line of {@link #formatText}. */
    public static final String PREFIX = "LAMP ";
    private static final String CONTENT_KEY = PREFIX + "content = ";
    private static final String TIMELINE_KEY = PREFIX + "frames = ";
    private static final String FILL_ID_KEY = PREFIX + "fill id = ";

    /** What the values are. */
    public enum Content {
        SERIES("a series"), UNCERTAINTY("error bars"), STATISTICS("statistics maps");

        private final String description;

        Content(String description) {
            this.description = description;
        }

        public String getDescription() {
            return description;
        }
    }

    /** Lines that do not start with {@link #PREFIX} are ignored. */
    public static SeriesMetadata parseText(String text) {
        // Release 0.1 has no content line, but names the command.
        Content content = text.contains(PREFIX + "command = statistics\n") ? Content.STATISTICS : Content.SERIES;
        Timeline timeline = EMPTY.timeline;
        String fillId = "";
        StringBuilder provenance = new StringBuilder();
        for (String line : text.lines().toList()) {
            if (line.startsWith(CONTENT_KEY)) {
                content = Arrays.stream(Content.values()).filter(known -> line.equalsIgnoreCase(CONTENT_KEY + known))
                        .findFirst().orElse(content);
            } else if (line.startsWith(TIMELINE_KEY)) {
                timeline = Timeline.parseText(line.substring(TIMELINE_KEY.length()));
            } else if (line.startsWith(FILL_ID_KEY)) {
                fillId = line.substring(FILL_ID_KEY.length());
            } else if (line.startsWith(PREFIX)) {
                provenance.append(line).append('\n');
            }
        }
        return new SeriesMetadata(content, timeline, fillId, provenance.toString());
    }

    public String formatText() {
        return CONTENT_KEY + content.name().toLowerCase(Locale.ROOT) + "\n"
                + (timeline.getFrameCount() == 0 ? "" : TIMELINE_KEY + timeline + "\n")
                + (fillId.isEmpty() ? "" : FILL_ID_KEY + fillId + "\n") + provenance;
    }

    /** A regular timeline if the stored one has another length, as after frames were deleted in ImageJ. */
    public Timeline getTimeline(int frameCount) {
        return timeline.getFrameCount() == frameCount ? timeline : Timeline.createRegular(frameCount);
    }

    /** The unit of one component. Only statistics maps have components of different units. */
    public String getUnit(Layout layout, int component) {
        String name = layout.componentNames().get(component);
        if (content != Content.STATISTICS || layout.unit().isEmpty() || name.matches("(mean|RMS) .*")) {
            return layout.unit();
        }
        if (name.equals("vorticity")) {
            return new RateUnit(layout).getName();
        }
        return name.contains("'") || name.equals("TKE") ? "(" + layout.unit() + ")^2" : "";
    }

    /** Whether a point may lack some components and keep its status, as one with a mean and no stress does. */
    public boolean hasIndependentComponents() {
        return content == Content.STATISTICS;
    }

    public SeriesMetadata withContent(Content value) {
        return new SeriesMetadata(value, timeline, fillId, provenance);
    }

    public SeriesMetadata withTimeline(Timeline value) {
        return new SeriesMetadata(content, value, fillId, provenance);
    }

    public SeriesMetadata withFillId(String value) {
        return new SeriesMetadata(content, timeline, value, provenance);
    }

    public SeriesMetadata withProvenance(String value) {
        return new SeriesMetadata(content, timeline, fillId, value);
    }
}
