package org.lampflow.io.piv;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Status;
import org.lampflow.io.piv.export.ExportFormat;
import org.lampflow.io.piv.export.ExportRequest;
import org.lampflow.io.piv.export.PivExport;
import org.lampflow.task.LampException;

/** A damaged file is refused by name, or is read with the damage confined. The timeout is there to catch a hang. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DamageTest extends ImportFixture {
    private static final int ROUNDS = Integer.getInteger("lamp.damage.rounds", 150);
    private static final int TRUNCATION = 0;
    /** Up to four swaps, each of which changes two ranges that may span two vectors. */
    private static final int MAX_CHANGED_VECTORS = 16;
    private static final byte[] SYNTAX_BYTES = "0123456789.,;-+eE\"\t\n\r #=".getBytes(StandardCharsets.US_ASCII);

    @ParameterizedTest
    @EnumSource(Program.class)
    void text(Program program) throws IOException {
        damage(program.text().getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void binaries() throws Exception {
        Vortex vortex = new Vortex(true);
        for (boolean packed : new boolean[] {false, true}) {
            damage(Binaries.vc7(vortex, 3, packed, 2));
            damage(Binaries.bytes(Binaries.export(vortex), packed));
            damage(Binaries.bytes(Binaries.session(vortex), packed));
        }
        damage(Binaries.hdfSession());
    }

    @ParameterizedTest
    @ValueSource(strings = {"reported/davis-mask.vc7", "reported/flow.flo", "reported/struct-array.mat",
        "reported/component-arrays/01u.npy", "reported/DICe_solution_02.txt", "arrays/cdf1.nc", "arrays/cdf5.nc",
        "arrays/netcdf4.nc", "arrays/cells.mat"})
    void resources(String name) throws IOException {
        damage(Files.readAllBytes(findResource(name)));
    }

    @Test
    void tecplotBlocks() throws IOException {
        damage(TextImportTest.TECPLOT_BLOCKS.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void chunkIndices() throws IOException {
        damage(Files.readAllBytes(findResource("arrays/latest.h5")), "damaged", directory.resolve("damaged"),
                ImportOptions.DEFAULT.withVariables("u:first,v:larger"));
    }

    @Test
    void textMatrices() throws IOException {
        Files.copy(findResource("reported/matrices/frame_000001_v.txt"), directory.resolve("v.txt"));
        damage(Files.readAllBytes(findResource("reported/matrices/frame_000001_u.txt")), "u.txt", directory,
                ImportOptions.DEFAULT);
    }

    @ParameterizedTest
    @EnumSource(ExportFormat.class)
    void exports(ExportFormat format) throws IOException {
        Series series = read(write("a.txt", Program.PIVLAB.text()));
        Path file = directory.resolve("out." + format.getExtension());
        new PivExport(new ExportRequest(file, series.getMetadata(), task), format, null).copy(series, "", task);
        damage(Files.readAllBytes(file));
    }

    private void damage(byte[] whole) throws IOException {
        damage(whole, "damaged", directory.resolve("damaged"), ImportOptions.DEFAULT);
    }

    private void damage(byte[] whole, String name, Path file, ImportOptions options) throws IOException {
        write(name, whole);
        Series intact = read(file, options);
        List<Integer> wrongCounts = new ArrayList<>();
        int refusedCount = 0;
        for (int seed = 0; seed < ROUNDS; seed++) {
            int kind = seed % 4;
            write(name, createDamagedCopy(whole, new Random(seed * 7919L), kind));
            try {
                int wrongCount = countWrongVectors(intact, read(file, options));
                if (kind == TRUNCATION) {
                    // Text that ends within its last number cannot be told from a shorter number.
                    assertTrue(wrongCount <= 1, "seed " + seed + ": " + wrongCount + " wrong vectors");
                } else {
                    wrongCounts.add(wrongCount);
                }
            } catch (LampException e) {
                assertTrue(e.getMessage().contains(file.toString()), "seed " + seed + ": " + e.getMessage());
                refusedCount++;
            }
        }
        assertTrue(refusedCount > ROUNDS / 10);
        // A changed scale or heading is another valid file, so not every result can be close to the intact one.
        assertTrue(wrongCounts.stream().filter(count -> count > MAX_CHANGED_VECTORS).count() <= ROUNDS / 10,
                wrongCounts::toString);
    }

    /** The vectors whose position and values the intact series does not have. */
    private static int countWrongVectors(Series intact, Series actual) {
        List<List<Float>> vectors = listVectors(actual);
        assertFalse(vectors.isEmpty());
        vectors.removeAll(new HashSet<>(listVectors(intact)));
        return vectors.size();
    }

    private static List<List<Float>> listVectors(Series series) {
        Layout layout = series.layout();
        List<List<Float>> vectors = new ArrayList<>();
        for (int index = 0; index < series.frames(); index++) {
            Frame frame = series.frame(index);
            for (int point = 0; point < layout.points(); point++) {
                boolean hasValue = Status.hasValue(frame.status[point]);
                assertEquals(hasValue, Float.isFinite(frame.values[point]) && !frame.isPartial(point));
                if (hasValue) {
                    vectors.add(List.of((float) layout.grid().x(point % layout.width()),
                            (float) layout.grid().y(point / layout.width()), frame.values[point],
                            frame.values[Math.min(1, layout.components() - 1) * layout.points() + point]));
                }
            }
        }
        return vectors;
    }

    /** A MAT file that ends between two variables is a valid file with fewer of them. */
    private static boolean isMatVariableBoundary(byte[] file, int length) {
        if (!new String(file, StandardCharsets.ISO_8859_1).startsWith("MATLAB 5.0")) {
            return false;
        }
        ByteBuffer tags = ByteBuffer.wrap(file)
                .order(file[126] == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        int position = 128;
        while (position < length) {
            position += 2 * Integer.BYTES + tags.getInt(position + Integer.BYTES);
        }
        return position == length;
    }

    private static byte[] createDamagedCopy(byte[] whole, Random random, int kind) {
        byte[] bytes = whole.clone();
        if (kind == TRUNCATION) {
            int length = random.nextInt(bytes.length);
            return Arrays.copyOf(bytes, isMatVariableBoundary(whole, length) ? length + 1 : length);
        }
        for (int i = random.nextInt(4); i >= 0; i--) {
            int length = 1 + random.nextInt(8);
            int at = random.nextInt((random.nextBoolean() ? bytes.length : bytes.length / 4) - length);
            if (kind == 1) {
                int other = random.nextInt(bytes.length - length);
                System.arraycopy(whole, other, bytes, at, length);
                System.arraycopy(whole, at, bytes, other, length);
            } else {
                bytes[at] = kind == 2 ? (byte) random.nextInt()
                        : SYNTAX_BYTES[random.nextInt(SYNTAX_BYTES.length)];
            }
        }
        return bytes;
    }
}
