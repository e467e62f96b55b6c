package org.lampflow.field;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VortexStreetTest {
    private static final int WIDTH = VortexStreet.WIDTH;
    private static final int POINTS = WIDTH * VortexStreet.HEIGHT;

    private static Frame frame(Source source, int index) {
        Frame frame = new Frame(source.layout());
        source.read(index, frame);
        return frame;
    }

    private static long count(Frame frame, byte status) {
        return IntStream.range(0, POINTS).filter(point -> frame.status[point] == status).count();
    }

    @Test
    void flowRoundTheCylinderConservesMassWithYUp() {
        Frame frame = frame(new VortexStreet(10), 7);
        assertEquals(Math.PI * 36, count(frame, Status.SOLID), 4);
        float[] values = frame.values;
        for (int point = WIDTH; point < POINTS - WIDTH; point++) {
            if (point % WIDTH > 30 && point % WIDTH < WIDTH - 1) {
                assertEquals(0, values[point + 1] - values[point - 1] + values[POINTS + point - WIDTH]
                        - values[POINTS + point + WIDTH], 1e-7);
            }
        }
    }

    @Test
    void gapsAndNoiseAreAsAskedAndRepeat() {
        Frame clean = frame(new VortexStreet(10), 3);
        Frame spoilt = frame(new VortexStreet(10, 0.2, 0.01, 5), 3);
        assertEquals(0.2 * count(clean, Status.MEASURED), count(spoilt, Status.GAP), 1);
        assertEquals(1e-4, IntStream.range(0, 2 * POINTS).mapToDouble(i -> spoilt.values[i] - clean.values[i])
                .filter(Double::isFinite).map(error -> error * error).average().getAsDouble(), 5e-6);
        assertArrayEquals(spoilt.values, frame(new VortexStreet(10, 0.2, 0.01, 5), 3).values);
        assertFalse(Arrays.equals(spoilt.status, frame(new VortexStreet(10, 0.2, 0.01, 5), 4).status));
    }
}
