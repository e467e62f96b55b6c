package org.lampflow.imagej.viewer;

import ij.ImagePlus;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Timeline;
import org.lampflow.imagej.ImageSource;

/** The input of a fill, frame for frame beside its result. */
final class RawView {
    private RawView() {
    }

    /** The frames of {@code raw} that have the numbers of {@code filled}; or else the measured vectors of that. */
    static Source createRawSeries(Source filled, ImagePlus raw) {
        Source input = raw == null ? null : new ImageSource(raw);
        if (input != null && input.layout().equals(filled.layout())) {
            Timeline own = filled.getMetadata().getTimeline(filled.frames());
            Timeline other = input.getMetadata().getTimeline(input.frames());
            Map<Integer, Integer> indices = new HashMap<>();
            IntStream.range(0, input.frames()).forEach(index -> indices.put(other.getNumber(index), index));
            int[] frames = IntStream.range(0, filled.frames())
                    .map(index -> indices.getOrDefault(own.getNumber(index), -1)).toArray();
            if (Arrays.stream(frames).allMatch(index -> index >= 0)) {
                return Sources.select(input, frames);
            }
        }
        return Sources.measuredOnly(filled);
    }
}
