package org.lampflow.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.lampflow.estimate.TrainingSet;
import org.lampflow.field.Layout;
import org.lampflow.field.Patches;
import org.lampflow.latent.FrameBlock;
import org.lampflow.latent.Latents;
import org.lampflow.latent.Scaling;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.LampException;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;
import org.lampflow.workflow.Model;

/** A model as a zip of a manifest and .npy arrays, which NumPy opens too. */
public final class ModelFile {
    /** The one optional array. */
    private static final String SOLID = "solid";

    private ModelFile() {
    }

    public static void write(Model model, Path path, Task task) {
        FrameBlock sample = model.trainingSet().sample();
        Scaling scaling = model.scaling();
        Latents latents = model.latents();
        Layout layout = model.layout();
        int patches = latents.patches().count();
        int kept = sample.frameCount();
        int[] frame = {layout.components(), layout.height(), layout.width()};
        float[][] bases = IntStream.range(0, patches).mapToObj(patch -> dense(latents.basis(patch)))
                .toArray(float[][]::new);
        try (AtomicFile file = new AtomicFile(path)) {
            try (ArrayArchive.Writer zip = new ArrayArchive.Writer(file.stream(), task)) {
                zip.text(ModelManifest.NAME, new ModelManifest(model).toJson());
                zip.doubles("mean", scaling.mean(), frame);
                zip.doubles("scale", scaling.scale(), layout.components());
                zip.floats("variance", new float[][] {scaling.variance()}, frame);
                zip.ints("modes", IntStream.range(0, patches).map(latents::modeCount).toArray());
                zip.floats("bases", bases, Arrays.stream(bases).mapToInt(basis -> basis.length).sum());
                zip.doubles("energies", IntStream.range(0, patches).mapToDouble(latents::energy).toArray(), patches);
                zip.floats("latents", new float[][] {dense(latents.series())}, latents.frameCount(),
                        latents.series().columns());
                zip.floats("coverage", new float[][] {dense(latents.coverage())}, latents.frameCount(), patches);
                zip.ints("times", latents.times());
                zip.floats("sample", sample.values(), kept, frame[0], frame[1], frame[2]);
                zip.flags("sample_measured", Arrays.stream(sample.weights()).map(ModelFile::markMeasured)
                        .toArray(boolean[][]::new), kept, frame[1], frame[2]);
                zip.ints("sample_times", sample.times());
                zip.flags(SOLID, new boolean[][] {model.solidPoints()}, 1, frame[1], frame[2]);
            } catch (IOException e) {
                throw file.failure(e);
            }
            file.commit();
        }
    }

    private static boolean[] markMeasured(float[] weights) {
        boolean[] flags = new boolean[weights.length];
        for (int point = 0; point < flags.length; point++) {
            flags[point] = weights[point] > 0;
        }
        return flags;
    }

    /** Consecutive frames with equal flags share one row. */
    private static float[][] convertToWeights(boolean[][] measured) {
        float[][] weights = new float[measured.length][];
        for (int frame = 0; frame < weights.length; frame++) {
            boolean isRepeated = frame > 0 && Arrays.equals(measured[frame], measured[frame - 1]);
            weights[frame] = isRepeated ? weights[frame - 1] : new float[measured[frame].length];
            for (int point = 0; !isRepeated && point < weights[frame].length; point++) {
                weights[frame][point] = measured[frame][point] ? TrainingSet.EXACT_WEIGHT : 0;
            }
        }
        return weights;
    }

    private static float[] dense(Matrix matrix) {
        return matrix.data.length == matrix.rows() * matrix.columns() ? matrix.data : matrix.copy().data;
    }

    public static Model read(Path path, Task task) {
        return open(path, zip -> {
            ModelManifest manifest = ModelManifest.read(zip, path);
            ArrayArchive.Reader arrays = new ArrayArchive.Reader(zip, Files.size(path), task);
            Memory.require(arrays.bytes(), "The model " + path.getFileName(), "Close other images");
            return read(manifest, arrays, zip.getEntry(SOLID + ".npy") != null, task);
        });
    }

    /** The grid and units, without loading the rest. */
    public static Layout layout(Path path) {
        return open(path, zip -> ModelManifest.read(zip, path).layout());
    }

    private static Model read(ModelManifest manifest, ArrayArchive.Reader arrays, boolean hasSolid, Task task)
            throws IOException {
        Layout layout = manifest.layout();
        int[] frame = {layout.components(), layout.height(), layout.width()};
        Scaling scaling = new Scaling(layout, arrays.doubles("mean", frame), arrays.doubles("scale", frame[0]),
                arrays.floats("variance", new int[] {layout.values()}, frame)[0]);
        int kept = manifest.sampleFrames();
        int[] sampleTimes = arrays.ints("sample_times", kept);
        int[] lengths = new int[kept];
        Arrays.fill(lengths, layout.values());
        FrameBlock sample = new FrameBlock(layout, arrays.floats("sample", lengths, kept, frame[0], frame[1], frame[2]),
                convertToWeights(arrays.flags("sample_measured", kept, frame[1], frame[2])), sampleTimes);
        Latents latents = readLatents(manifest, arrays, new Patches(layout, manifest.patch()));
        task.checkCancelled();
        return new Model(new TrainingSet(scaling, sample).withLatents(latents), manifest.fixedModes(),
                hasSolid ? arrays.flags(SOLID, 1, frame[1], frame[2])[0] : new boolean[layout.points()]);
    }

    private static Latents readLatents(ModelManifest manifest, ArrayArchive.Reader arrays, Patches patches)
            throws IOException {
        int frames = manifest.frames();
        int[] modes = arrays.ints("modes", patches.count());
        int[] lengths = IntStream.range(0, modes.length).map(patch -> modes[patch] * patches.indices(patch).length)
                .toArray();
        float[][] values = arrays.floats("bases", lengths, Arrays.stream(lengths).sum());
        List<Matrix> bases = new ArrayList<>();
        for (int patch = 0; patch < modes.length; patch++) {
            bases.add(Matrix.wrap(values[patch], patches.indices(patch).length, modes[patch]));
        }
        return Latents.assemble(patches, bases, matrix(arrays, "latents", frames, Arrays.stream(modes).sum()),
                arrays.ints("times", frames), arrays.doubles("energies", modes.length),
                matrix(arrays, "coverage", frames, modes.length));
    }

    private static Matrix matrix(ArrayArchive.Reader arrays, String name, int rows, int columns) throws IOException {
        return Matrix.wrap(arrays.floats(name, new int[] {rows * columns}, rows, columns)[0], rows, columns);
    }

    private static <T> T open(Path path, Reading<T> reading) {
        if (!Files.isRegularFile(path)) {
            throw new LampException("There is no model file " + path + ". Check the path, or make one with Train.");
        }
        try (ZipFile zip = new ZipFile(path.toFile())) {
            return reading.from(zip);
        } catch (IOException e) {
            throw new LampException(path + " is not a LAMP model, or it is truncated or damaged (" + e.getMessage()
                    + "). Choose a file that Train wrote, or train again.", e);
        }
    }

    private interface Reading<T> {
        T from(ZipFile zip) throws IOException;
    }
}
