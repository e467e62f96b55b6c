package org.lampflow.field;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * A synthetic wake of a cylinder in water, as PIV would see it. It is drawn, not simulated: a stream function of a
 * mean wake and vortices that grow, drift downstream and differ a little from one another, so no frame repeats.
 */
public final class VortexStreet implements Source {
    public static final int WIDTH = 128;
    public static final int HEIGHT = 64;
    /** The speed of the free stream, in m/s. */
    public static final double SPEED = 0.1;

    /** In mm, which is also the spacing of the vectors. Below, lengths are in diameters and speeds in free streams. */
    private static final double DIAMETER = 12;
    private static final double INTERVAL = 0.042;
    private static final double STROUHAL = 0.2;
    private static final double DRIFT = 0.82;
    private static final Layout LAYOUT = new Layout(new Grid(WIDTH, HEIGHT, -19.5, 31.5, 1, -1, "mm"),
            Layout.usualNames(2), "m/s", INTERVAL);
    /** The stream function has one more point on each side, for central differences. */
    private static final int STRIDE = WIDTH + 2;

    private final int frames;
    private final double gaps;
    private final double noise;
    private final long seed;
    private final double[] meanFlow = new double[STRIDE * (HEIGHT + 2)];
    /** Brings the flow to rest at the wall. */
    private final double[] wall = new double[meanFlow.length];

    /** Complete and free of noise. */
    public VortexStreet(int frames) {
        this(frames, 0, 0, 0);
    }

    /** Gaps is the share of each frame lost in holes, and noise is in m/s. The seed changes these two alone. */
    public VortexStreet(int frames, double gaps, double noise, long seed) {
        this.frames = frames;
        this.gaps = gaps;
        this.noise = noise;
        this.seed = seed;
        for (int i = 0; i < meanFlow.length; i++) {
            double x = x(i % STRIDE);
            double y = y(i / STRIDE);
            double radius = Math.hypot(x, y);
            double behind = Math.max(0, x);
            double breadth = 0.75 + 0.11 * behind;
            double deficit = (0.22 + 1.25 * Math.exp(-behind * behind / 5)) / (1 + Math.exp(-5 * (x - 0.2)));
            meanFlow[i] = y * (1 - 0.25 / (radius * radius)) * (1 - deficit * Math.exp(-y * y / breadth / breadth));
            wall[i] = radius <= 0.5 ? 0 : 1 - Math.exp(-(radius - 0.5) / 0.12);
        }
    }

    private static double x(int paddedColumn) {
        return LAYOUT.grid().x(paddedColumn - 1) / DIAMETER;
    }

    private static double y(int paddedRow) {
        return LAYOUT.grid().y(paddedRow - 1) / DIAMETER;
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public int frames() {
        return frames;
    }

    @Override
    public void read(int frame, Frame into) {
        double[] stream = streamFunction(frame * INTERVAL * SPEED * 1000 / DIAMETER);
        double scale = SPEED * DIAMETER / 2;
        SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() + frame);
        Arrays.fill(into.status, Status.MEASURED);
        int fluid = 0;
        for (int point = 0; point < WIDTH * HEIGHT; point++) {
            int i = (point / WIDTH + 1) * STRIDE + point % WIDTH + 1;
            into.values[point] = (float) (scale * (stream[i - STRIDE] - stream[i + STRIDE]) + error(random));
            into.values[WIDTH * HEIGHT + point] = (float) (scale * (stream[i - 1] - stream[i + 1]) + error(random));
            if (wall[i] == 0) {
                into.clear(point, Status.SOLID);
            } else {
                fluid++;
            }
        }
        punchHoles(into, (int) (gaps * fluid), random);
    }

    private double[] streamFunction(double time) {
        double[] stream = meanFlow.clone();
        double between = 1 / (2 * STROUHAL);
        double[] along = new double[STRIDE];
        long newest = (long) Math.floor(time / between) + 1;
        for (long vortex = newest - 8; vortex <= newest; vortex++) {
            SplittableRandom own = new SplittableRandom(vortex);
            double age = time - between * (vortex + 0.12 * (own.nextDouble() - 0.5));
            if (age <= 0) {
                continue;
            }
            int side = vortex % 2 == 0 ? 1 : -1;
            double centre = 0.75 + DRIFT * age * age / (age + 1.6);
            double offset = side * (0.3 + 0.025 * age) + 0.035 * age * (own.nextDouble() - 0.5);
            double core = Math.sqrt(0.3 + 0.11 * age);
            double strength = -side * 0.78 * (0.88 + 0.24 * own.nextDouble()) * (1 - Math.exp(-age * age / 5));
            Arrays.setAll(along, column -> bell((x(column) - centre) / core));
            for (int row = 0; row < HEIGHT + 2; row++) {
                double across = strength * bell((y(row) - offset) / core);
                for (int column = 0; column < STRIDE; column++) {
                    stream[row * STRIDE + column] += across * along[column];
                }
            }
        }
        Arrays.setAll(stream, i -> stream[i] * wall[i]);
        return stream;
    }

    private static double bell(double distance) {
        return Math.exp(-distance * distance);
    }

    private double error(SplittableRandom random) {
        return noise == 0 ? 0 : noise * Math.sqrt(-2 * Math.log(1 - random.nextDouble()))
                * Math.cos(2 * Math.PI * random.nextDouble());
    }

    /** Round holes of many sizes, as where seeding is thin. */
    private static void punchHoles(Frame frame, int count, SplittableRandom random) {
        int left = count;
        while (left > 0) {
            int x = random.nextInt(WIDTH);
            int y = random.nextInt(HEIGHT);
            int radius = random.nextInt(1, 8);
            for (int row = Math.max(0, y - radius); row <= Math.min(HEIGHT - 1, y + radius); row++) {
                for (int column = Math.max(0, x - radius); column <= Math.min(WIDTH - 1, x + radius); column++) {
                    boolean inside = Math.hypot(column - x, row - y) < radius + 0.4;
                    if (inside && left > 0 && frame.status[row * WIDTH + column] == Status.MEASURED) {
                        frame.clear(row * WIDTH + column, Status.GAP);
                        left--;
                    }
                }
            }
        }
    }
}
