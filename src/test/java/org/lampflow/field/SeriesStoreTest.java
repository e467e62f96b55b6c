package org.lampflow.field;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.task.Task;

class SeriesStoreTest {
    private static final Layout LAYOUT = Layout.uncalibrated(211, 170, 2);
    private static final long AMPLE = 1 << 24;

    private final Series series = RandomSeries.of(LAYOUT, 5, 1);

    @ParameterizedTest
    @ValueSource(longs = {0, AMPLE})
    void keepsValuesAndStatus(long memory) {
        try (SeriesStore store = SeriesStore.copyOf(series, memory, Task.silent())) {
            assertEquals(memory > 0, store.inMemory());
            RandomSeries.assertSame(series, store);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, AMPLE})
    void keepsRuns(long memory) {
        Source runs = Sources.join(Arrays.asList(series, series));
        try (SeriesStore store = SeriesStore.copyOf(runs, memory, Task.silent())) {
            assertArrayEquals(new int[] {0, 5}, IntStream.range(0, 10).filter(store::startsRun).toArray());
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, AMPLE})
    void changesOnlyOnCommit(long memory) {
        Series other = RandomSeries.of(LAYOUT, 3, 2);
        try (SeriesStore store = SeriesStore.copyOf(series, memory, Task.silent())) {
            try (Sink abandoned = store.open(LAYOUT, 3)) {
                abandoned.write(other.frame(0));
            }
            RandomSeries.assertSame(series, store);
            store.copy(other, "Copying", Task.silent());
            RandomSeries.assertSame(other, store);
        }
    }
}
