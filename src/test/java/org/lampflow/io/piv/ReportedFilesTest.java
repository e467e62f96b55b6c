package org.lampflow.io.piv;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Mask;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.imagej.roi.Region;
import org.lampflow.imagej.roi.Regions;
import org.lampflow.imagej.tiff.TiffSource;
import org.lampflow.io.Csv;

/** Made files in the layouts of users' files. EXPECTED.tsv has the values of most. */
class ReportedFilesTest extends ImportFixture {
    static Stream<Map<String, String>> listExpectedRows() {
        List<Csv.Row> rows = Csv.readRows(findResource("reported/EXPECTED.tsv"), '\t');
        return rows.stream().skip(1).map(row -> IntStream.range(0, row.cells().size()).boxed()
                .collect(Collectors.toMap(rows.getFirst().cells()::get, row.cells()::get)));
    }

    private Series readReported(String name) {
        return read(findResource("reported/" + name));
    }

    private static DoubleSummaryStatistics summarizeComponent(Series series, int component) {
        int count = series.layout().points();
        return IntStream.range(0, count).mapToDouble(point -> series.frame(0).values[component * count + point])
                .filter(Double::isFinite).summaryStatistics();
    }

    @ParameterizedTest
    @MethodSource("listExpectedRows")
    void matchesTheExpectedValues(Map<String, String> expected) {
        Series series = read(findResource("reported/" + expected.get("file")),
                ImportOptions.DEFAULT.withVariables(expected.get("options").replace("--variables", "")));
        Layout layout = series.layout();
        Map.of("width", layout.width(), "height", layout.height(), "frames", series.frames(), "components",
                layout.components(), "n_valid", summarizeComponent(series, 0).getCount())
                .forEach((key, actual) -> assertEquals(expected.get(key), actual.toString(), key));
        Map.of("mean_u", summarizeComponent(series, 0).getAverage(), "mean_v",
                summarizeComponent(series, 1).getAverage(), "top_left_u", (double) series.frame(0).values[0])
                .forEach((key, actual) -> assertTrue(expected.get(key).isEmpty()
                        || Math.abs(actual / Double.parseDouble(expected.get(key)) - 1) < 1e-3, key + " " + actual));
    }

    @ParameterizedTest
    @CsvSource({"jpiv-header.jvc, px, px/frame, false, 0, 1", "pivlab-mean.mat, px, px/frame, false, 0, 2",
        "pivlab-tecplot-ms.dat, m, m/s, false, 0, 1", "pivlab-script-calu.mat, px, px/frame, false, 0, 1",
        "dantec-time, mm, m/s, true, 0.01, 3", "time-in-ms.csv, mm, m/s, true, 0.02, 3",
        "time-in-min.csv, mm, m/s, true, 300, 3", "Traction_PIV_gel.txt, px, Pa, false, 0, 1",
        "DICe_solution_02.txt, px, px/frame, false, 0, 1", "pivlab-y-up.txt, m, m/s, true, 0, 1"})
    void hasTheRightUnitsAndTimes(String name, String lengthUnit, String unit, boolean yUp, double interval,
            int frameCount) {
        Series series = readReported(name);
        Layout layout = series.layout();
        assertEquals(List.of(lengthUnit, unit, yUp, interval, frameCount), List.of(layout.grid().unit(), layout.unit(),
                layout.grid().yUp(), layout.interval(), series.frames()));
    }

    @Test
    void readsFlagsMasksAndChoices() {
        assertEquals(Status.GAP, readReported("jpiv-header.jvc").frame(0).status[5]);
        DoubleSummaryStatistics u = summarizeComponent(readReported("davis-choice6.vc7"), 0);
        assertArrayEquals(new double[] {12, 1, 2.1}, new double[] {u.getCount(), u.getMin(), u.getMax()}, 1e-6);
        assertArrayEquals(new byte[] {Status.SOLID, Status.SOLID, Status.MEASURED},
                Arrays.copyOf(readReported("davis-mask.vc7").frame(0).status, 3));
        assertEquals(Status.GAP, readReported("openpiv-replaced.txt").frame(0).status[5]);
        assertEquals(1.5, read(findResource("reported/openpiv-replaced.txt"),
                ImportOptions.DEFAULT.withInterpolated(ImportOptions.Interpolated.MEASURED)).frame(0).values[5]);
        assertEquals(0.01, read(findResource("reported/dantec-time"),
                ImportOptions.DEFAULT.withOrder(ImportOptions.Order.HEADER)).layout().interval());
        assertEquals(-6.0 / 11, summarizeComponent(readReported("pivlab-stereo.mat"), 2).getAverage(), 1e-6);
        assertEquals(-3.0 / 11, summarizeComponent(readReported("format6-stereo.vc7"), 2).getAverage(), 1e-6);
        assertEquals(1, readReported("component-arrays/01u.npy").layout().components());
    }

    @Test
    void refusalsNameTheCause() {
        assertRefused(() -> readReported("volume.dat"), "volume.dat", "holds a volume");
        assertRefused(() -> readReported("pivlab.vtk"), "VTK", "as text");
        assertRefused(() -> readReported("own-names.mat"), "DispX (4 x 6 x 2)", "GridY (4 x 6)", "variables=");
    }

    @Test
    void readsTheCalibrationOfTiffs() {
        try (Source ome = new TiffSource(findResource("reported/ome-calibrated.ome.tif"));
                Source mixed = new TiffSource(findResource("reported/yunit.tif"))) {
            assertEquals(new Layout(new Grid(8, 6, 0, 0, 0.5, 0.5, "mm"), List.of("u", "v"), "", 0.01), ome.layout());
            byte[] status = Series.copyOf(ome, task).frame(0).status;
            assertEquals(List.of(Status.SOLID, Status.FILLED), List.of(status[0], status[9]));
            assertEquals(1, mixed.layout().grid().dx(), 1e-9);
            assertEquals(1, mixed.layout().grid().dy(), 1e-9);
        }
    }

    @Test
    void roisLandOnTheirFrames() {
        Regions regions = new Regions(Grid.uncalibrated(8, 6), 3, null, true, task);
        Mask points = regions.readFile(findResource("reported/points-on-frames.roi")).mask();
        Region everywhere = regions.readFile(findResource("reported/roi-all-frames.roi"));
        for (int frame = 0; frame < 3; frame++) {
            boolean[] expected = new boolean[48];
            expected[9 + frame] = true;
            assertArrayEquals(expected, points.at(frame));
            assertTrue(everywhere.share(new int[] {frame}) > 0);
        }
    }
}
