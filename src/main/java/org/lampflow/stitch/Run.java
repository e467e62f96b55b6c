package org.lampflow.stitch;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lampflow.field.Source;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/**
 * One recording of one window.
 *
 * @param name its name in messages
 * @param offsetX added to its x coordinates; in the first run's unit of length, or in vectors without coordinates
 * @param offsetY added to its y coordinates
 */
public record Run(String name, Source series, double offsetX, double offsetY) {
    public Run {
        if (!Double.isFinite(offsetX + offsetY)) {
            throw new LampException(Text.format("`offsets` must be finite; got %s, %s for %s.", offsetX, offsetY,
                    name));
        }
    }

    /** A run that its own coordinates position. */
    public Run(String name, Source series) {
        this(name, series, 0, 0);
    }

    public Run withName(String newName) {
        return new Run(newName, series, offsetX, offsetY);
    }

    /** Names the runs "run 1", "run 2" and so on. {@code offsets} is empty, or has x and y of each series in turn. */
    public static List<Run> createRuns(List<? extends Source> series, double... offsets) {
        if (offsets.length > 0 && offsets.length != 2 * series.size()) {
            throw new LampException(Text.format("`offsets` must have one x,y pair for each of the %d runs, such as "
                    + "0,0;40,0; got %s.", series.size(), Text.count(offsets.length, "number")));
        }
        double[] pairs = Arrays.copyOf(offsets, 2 * series.size());
        return IntStream.range(0, series.size())
                .mapToObj(i -> new Run("run " + (i + 1), series.get(i), pairs[2 * i], pairs[2 * i + 1])).toList();
    }
}
