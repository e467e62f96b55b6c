package org.lampflow;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lampflow.task.Refusals.assertRefused;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.img.Img;
import net.imglib2.img.array.ArrayImgs;
import net.imglib2.img.cell.CellImgFactory;
import net.imglib2.img.planar.PlanarImgs;
import net.imglib2.loops.LoopBuilder;
import net.imglib2.type.logic.BitType;
import net.imglib2.type.numeric.RealType;
import net.imglib2.type.numeric.real.DoubleType;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.view.Views;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Status;
import org.lampflow.field.Waves;
import org.lampflow.task.Task;
import org.lampflow.workflow.FillSettings;
import org.lampflow.workflow.Model;
import org.lampflow.workflow.Repair;
import org.lampflow.workflow.TrainSettings;

class LampTest {
    private static final int WIDTH = 14;
    private static final int HEIGHT = 9;
    private static final int FRAMES = 60;
    private static final Series TRUTH = Waves.of(WIDTH, HEIGHT, 2, FRAMES, 0.01);
    private static final Series GAPPY = Waves.withGaps(TRUTH, Waves.scattered(TRUTH.layout(), 0.1));
    private static final Options PAPER = Lamp.options().patch(4).modes(6).method("lamp").noise(0);

    private static float[] flat(Series series) {
        int values = series.layout().values();
        float[] all = new float[values * series.frames()];
        for (int frame = 0; frame < series.frames(); frame++) {
            System.arraycopy(series.frame(frame).values, 0, all, frame * values, values);
        }
        return all;
    }

    private static float[] flat(RandomAccessibleInterval<? extends RealType<?>> image) {
        float[] all = new float[(int) image.size()];
        int next = 0;
        for (RealType<?> value : Views.flatIterable(image)) {
            all[next++] = value.getRealFloat();
        }
        return all;
    }

    private static Img<FloatType> image(Series series) {
        return ArrayImgs.floats(flat(series), WIDTH, HEIGHT, series.layout().components(), series.frames());
    }

    private static <T extends RealType<T>> Img<T> copy(Img<FloatType> from, Img<T> to) {
        LoopBuilder.setImages(from, to).forEachPixel((a, b) -> b.setReal(a.get()));
        return to;
    }

    private static Img<BitType> box(int left, int top, int right, int bottom) {
        Img<BitType> mask = ArrayImgs.bits(WIDTH, HEIGHT);
        Views.interval(mask, new long[] {left, top}, new long[] {right, bottom}).forEach(BitType::setOne);
        return mask;
    }

    @Test
    void repairGivesWhatTheWorkflowGivesAndLeavesTheInputAlone() {
        Series filled = new Series();
        Series deviations = new Series();
        Repair.run(GAPPY, TrainSettings.DEFAULT, FillSettings.DEFAULT, filled, deviations, Task.silent());
        Img<FloatType> input = image(GAPPY);
        List<String> log = new ArrayList<>();

        Result result = Lamp.repair(input, Lamp.options().log(log::add));

        assertArrayEquals(flat(filled), flat(result.filled()));
        assertArrayEquals(flat(deviations), flat(result.uncertainty()));
        assertArrayEquals(new long[] {WIDTH, HEIGHT, FRAMES}, result.status().dimensionsAsLongArray());
        float[] status = flat(result.status());
        for (int i = 0; i < status.length; i++) {
            assertEquals(filled.frame(i / (WIDTH * HEIGHT)).status[i % (WIDTH * HEIGHT)], status[i]);
        }
        assertArrayEquals(flat(GAPPY), flat(input));
        assertTrue(log.toString().contains("Method: " + result.report().method().key()), log::toString);
    }

    @Test
    void everyKindOfImageGivesTheSameResult() {
        Model model = Lamp.train(image(TRUTH), PAPER);
        Img<FloatType> array = image(GAPPY);
        long[] size = array.dimensionsAsLongArray();
        float[] expected = flat(Lamp.reconstruct(model, array, PAPER).filled());
        for (RandomAccessibleInterval<? extends RealType<?>> other : Arrays.asList(
                copy(array, PlanarImgs.floats(size)), copy(array, ArrayImgs.doubles(size)),
                copy(array, new CellImgFactory<>(new DoubleType(), 5).create(size)),
                Views.translate(array, 3, -2, 1, 7))) {
            assertArrayEquals(expected, flat(Lamp.reconstruct(model, other, PAPER).filled()));
        }
    }

    @Test
    void masksHideOrKeepAndSolidsStayEmpty(@TempDir Path folder) {
        String file = folder.resolve("flow.lamp").toString();
        Lamp.save(Lamp.train(image(TRUTH), PAPER), file);
        Model model = Lamp.load(file);
        Options options = PAPER.solid(box(0, 0, 1, 1));

        Result hidden = Lamp.reconstruct(model, image(TRUTH), options.hidden(box(8, 0, 13, 8)));
        Result measured = Lamp.reconstruct(model, image(TRUTH),
                options.measured(Views.addDimension(box(0, 0, 7, 8), 0, FRAMES - 1)));

        assertArrayEquals(flat(hidden.filled()), flat(measured.filled()));
        assertEquals(Status.SOLID, hidden.status().getAt(1, 1, 5).get());
        assertEquals(Float.NaN, hidden.filled().getAt(1, 1, 1, 5).get());
        assertEquals(Status.MEASURED, hidden.status().getAt(7, 1, 5).get());
        assertEquals(Status.FILLED, hidden.status().getAt(8, 1, 5).get());
        assertEquals(image(TRUTH).getAt(8, 1, 1, 5).get(), hidden.filled().getAt(8, 1, 1, 5).get(), 0.2);
    }

    @Test
    void aScalarKeepsItsThreeAxes() {
        Result result = Lamp.repair(Views.hyperSlice(image(GAPPY), 2, 0), Lamp.options().uncertainty(false));
        assertArrayEquals(new long[] {WIDTH, HEIGHT, FRAMES}, result.filled().dimensionsAsLongArray());
        assertRefused("no error bars", result::uncertainty);
    }

    @Test
    void aStatusChannelIsNeverAComponent() {
        Img<FloatType> stack = ArrayImgs.floats(WIDTH, HEIGHT, 3, FRAMES);
        LoopBuilder.setImages(image(GAPPY), Views.interval(stack, image(GAPPY))).forEachPixel((a, b) -> b.set(a));
        LoopBuilder.setImages(Views.hyperSlice(stack, 2, 0), Views.hyperSlice(stack, 2, 2))
                .forEachPixel((u, status) -> status.set(Float.isNaN(u.get()) ? Status.GAP : Status.MEASURED));
        Model model = Lamp.train(image(TRUTH), PAPER);

        assertArrayEquals(flat(Lamp.reconstruct(model, image(GAPPY), PAPER).filled()),
                flat(Lamp.reconstruct(model, stack, PAPER.statusChannel(true)).filled()));
        assertRefused("statusChannel(true)", () -> Lamp.repair(stack));
        assertRefused("no status", () -> Lamp.repair(image(TRUTH), Lamp.options().statusChannel(true)));
    }

    @Test
    void aWindowIsPlacedByItsLayout() {
        Layout whole = TRUTH.layout().withGrid(new Grid(WIDTH, HEIGHT, 10, 0, 2, 2, "mm"));
        Model model = Lamp.train(image(TRUTH), PAPER.layout(whole));
        RandomAccessibleInterval<FloatType> window = Views.interval(image(TRUTH), new long[] {4, 0, 0, 0},
                new long[] {WIDTH - 1, HEIGHT - 1, 1, FRAMES - 1});

        Result placed = Lamp.reconstruct(model, window,
                PAPER.layout(whole.withGrid(new Grid(WIDTH - 4, HEIGHT, 18, 0, 2, 2, "mm"))));

        assertEquals(whole, placed.layout());
        assertArrayEquals(flat(Lamp.reconstruct(model, image(TRUTH), PAPER.hidden(box(0, 0, 3, 8))).filled()),
                flat(placed.filled()));
    }

    @Test
    void refusesWhatDoesNotFit() {
        assertRefused("(x, y, component, frame)", () -> Lamp.train(ArrayImgs.floats(8, 8)));
        assertRefused("(x, y, component, frame)", () -> Lamp.train(Views.permute(image(TRUTH), 2, 3)));
        assertRefused("[14, 9]", () -> Lamp.repair(image(GAPPY), Lamp.options().hidden(ArrayImgs.bits(9, 14))));
        assertRefused("The layout", () -> Lamp.train(image(TRUTH), PAPER.layout(Layout.uncalibrated(3, 3, 2))));
        assertRefused("gappy-pod", () -> Lamp.options().method("best"));
    }
}
