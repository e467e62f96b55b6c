package org.lampflow.workflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.lampflow.field.Mask;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.io.NpySource;
import org.lampflow.linalg.Linalg;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/**
 * Time and memory in a JVM that stays up, as Fiji's does. It is no part of the test suite, and runs only by name:
 * {@code python3 benchmarks/flows.py laminar && mvn test -Dtest=WarmBenchmark}.
 */
class WarmBenchmark {
    private static final int PATCH = 16;
    private static final TrainSettings TRAINING = TrainSettings.DEFAULT.withPatch(PATCH).withModes(8);
    private static final FillSettings FILLING = FillSettings.DEFAULT.withMethod(Method.LAMP);
    private static final int CYCLES = 50;
    private static final int STRETCH = 10;
    private static final double MOST_GROWTH = 1.1;

    private static Series full;
    private static Series gappy;

    @BeforeAll
    static void loadWake() {
        Path wake = Paths.get(System.getenv().getOrDefault("LAMP_CACHE",
                System.getProperty("user.home") + "/.cache/lamp-reference"), "laminar.npy");
        assertTrue(Files.exists(wake), "First run: python3 benchmarks/flows.py laminar");
        try (Source flow = new NpySource(wake)) {
            int width = flow.layout().width();
            boolean[] hidden = new boolean[flow.layout().points()];
            int patches = hidden.length / PATCH / PATCH;
            Set<Integer> seen = new Random(0).ints(0, patches).distinct().limit(Math.round(patches / 10.0)).boxed()
                    .collect(Collectors.toSet());
            for (int point = 0; point < hidden.length; point++) {
                hidden[point] = !seen.contains(point / width / PATCH * (width / PATCH) + point % width / PATCH);
            }
            full = Series.copyOf(Sources.range(flow, 0, 100), Task.silent());
            gappy = Series.copyOf(Sources.hide(Sources.range(flow, 100, 160), Mask.fixed(hidden)), Task.silent());
        }
    }

    @Test
    void speed() {
        double[] training = new double[2 * STRETCH];
        double[] filling = new double[2 * STRETCH];
        for (int i = 0; i < training.length; i++) {
            double[] seconds = cycle();
            training[i] = seconds[0];
            filling[i] = seconds[1];
        }
        double train = median(training, STRETCH);
        double fill = median(filling, STRETCH);
        System.out.println(Text.format("| Warm JVM, %s | Median | Limit |%n| --- | --- | --- |%n"
                + "| Train on 100 frames of 128 x 256, patch 16, 8 modes | %.3f s | 0.3 s |%n"
                + "| Reconstruct 60 frames with lamp | %.3f s | 0.1 s |", Linalg.describeBackend(), train, fill));
        assertTrue(train < 0.3 && fill < 0.1, "A limit was passed.");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void residentMemoryStaysFlat() throws IOException {
        double[] megabytes = new double[CYCLES];
        double[] heap = new double[CYCLES];
        for (int i = 0; i < CYCLES; i++) {
            cycle();
            heap[i] = Runtime.getRuntime().totalMemory() >> 20;
            megabytes[i] = Files.readAllLines(Paths.get("/proc/self/status")).stream()
                    .filter(line -> line.startsWith("VmRSS")).mapToDouble(line -> Long.parseLong(line.replaceAll("\\D",
                            "")) / 1024.0).sum();
        }
        System.out.println("| Cycles of train and reconstruct | Resident | Size of the heap |\n| --- | --- | --- |");
        for (int first = 0; first < CYCLES; first += STRETCH) {
            System.out.println(Text.format("| %d to %d | %.0f MB | %.0f MB |", first + 1, first + STRETCH,
                    median(megabytes, first), median(heap, first)));
        }
        // The heap finds its size during the first stretch.
        assertTrue(median(megabytes, CYCLES - STRETCH) <= MOST_GROWTH * median(megabytes, STRETCH), "Memory grew.");
        assertEquals(0, Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("LAMP")).count());
    }

    /** The seconds that training and reconstruction took. Memory is given back as after a command in Fiji. */
    private static double[] cycle() {
        long start = System.nanoTime();
        Model model = Linalg.runJob(() -> Training.train(full, TRAINING, Task.silent()));
        long trained = System.nanoTime();
        Linalg.runJob(() -> Reconstruction.run(model, gappy, FILLING, new Series(), null, Task.silent()));
        return new double[] {(trained - start) / 1e9, (System.nanoTime() - trained) / 1e9};
    }

    private static double median(double[] values, int first) {
        return Arrays.stream(values, first, first + STRETCH).sorted().toArray()[STRETCH / 2];
    }
}
