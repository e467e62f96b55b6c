package org.lampflow.io.piv;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.lampflow.field.FloatPrecision;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.field.Status;
import org.lampflow.io.piv.ImportOptions.YAxis;
import org.lampflow.io.piv.vectors.Vectors;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** Vector files as a series. A few frames settle the layout, and each is parsed and checked when it is asked for. */
final class PivSource implements Source {
    static final int SAMPLE_COUNT = 5;

    private final FrameSequence stored;
    private final int[] chosen;
    private final ImportOptions options;
    private final Sample reference;
    private final Lattice lattice;
    private final Layout layout;
    private final SeriesMetadata metadata;
    /** Whether these files leave out the rows of missing vectors, and so differ in extent. */
    private final boolean sparse;

    PivSource(FrameSequence stored, int[] chosen, ImportOptions options, Task task) {
        this.stored = stored;
        this.chosen = chosen;
        this.options = options;
        int[] indices = FloatPrecision.sampleIndices(chosen.length, SAMPLE_COUNT);
        List<Sample> samples = task.map(indices.length, i -> stored.readFrame(chosen[indices[i]], Sample::new));
        sparse = samples.stream().anyMatch(sample -> sample.hasHoles);
        // The usual grid, so that it is the odd file that gets named.
        reference = samples.stream().max(Comparator.comparingLong(sample -> sparse ? sample.lattice.countPoints()
                : samples.stream().filter(other -> other.lattice.matches(sample.lattice)).count())).get();
        lattice = sparse && chosen.length > 1 ? findCommonLattice(task) : reference.lattice;
        boolean yUp = options.yAxis() == YAxis.AUTO ? reference.vectors.yUp : options.yAxis() == YAxis.UP;
        SortedMap<Integer, Vectors> sampled = new TreeMap<>();
        IntStream.range(0, indices.length).forEach(i -> sampled.put(indices[i], samples.get(i).vectors));
        FrameTiming timing = FrameTiming.resolveTiming(stored, chosen, sampled, options.interval(), task);
        metadata = reference.vectors.metadata.withTimeline(timing.timeline());
        layout = new Layout(lattice.createGrid(yUp, reference.vectors), reference.vectors.components,
                reference.vectors.unit,
                timing.interval());
        for (int c = 0; c < layout.components() && !reference.vectors.isExport; c++) {
            int component = c;
            FloatPrecision.requireRepresentable(reference.vectors.origin, layout.componentNames().get(c),
                    samples.stream()
                    .filter(sample -> component < sample.values.length).map(sample -> sample.values[component])
                    .toList());
        }
        logFindings(samples, task);
    }

    private Lattice findCommonLattice(Task task) {
        double[][] extents = new double[chosen.length][];
        task.forEach("Finding the grid", chosen.length,
                i -> extents[i] = stored.readFrame(chosen[i], Lattice::findExtent));
        Lattice grown = reference.lattice;
        for (double[] extent : extents) {
            grown = grown.extendTo(extent);
        }
        return grown;
    }

    private void logFindings(List<Sample> samples, Task task) {
        task.log(Text.format("Format: %s. %s of %s%s.", reference.vectors.format, Text.count(chosen.length, "frame"),
                layout,
                layout.interval() > 0 ? ", " + Text.number(layout.interval()) + " s apart" : ""));
        if (options.yAxis() == YAxis.AUTO && !reference.vectors.yStated) {
            task.log(Text.format("The files do not say which way y points, so it is taken to point %s. The option "
                    + "yaxis changes that.", layout.grid().yUp() ? "up" : "down"));
        }
        if (reference.vectors.inferredColumns != null) {
            task.log(describeInference(reference.vectors.inferredColumns));
        }
        samples.stream().flatMap(sample -> sample.vectors.notes.stream()).distinct().forEach(task::log);
        if (IntStream.range(1, samples.size()).anyMatch(i -> samples.get(i).vectors.number
                < samples.get(i - 1).vectors.number)) {
            task.log("The frame numbers in the headers are in another order than the file names. The names were "
                    + "followed; order=header follows the headers.");
        }
        int[] breaks = IntStream.range(1, chosen.length).filter(this::startsRun).toArray();
        if (breaks.length > 0) {
            task.log(Text.format("The numbering jumps in %s, first before frame %d. Frames across a jump are not taken "
                    + "as neighbours in time.", Text.count(breaks.length, "place"), breaks[0] + 1));
        }
    }

    static String describeInference(List<String> columns) {
        return "The columns have no names, and are read as " + String.join(",", columns)
                + ". The option columns changes that.";
    }

    @Override
    public SeriesMetadata getMetadata() {
        return metadata;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public int frames() {
        return chosen.length;
    }

    @Override
    public boolean startsRun(int frame) {
        return metadata.timeline().startsRun(frame);
    }

    @Override
    public void read(int frame, Frame into) {
        stored.readFrame(chosen[frame], vectors -> {
            placeVectors(vectors, into);
            return null;
        });
    }

    private void placeVectors(Vectors vectors, Frame into) {
        Vectors usual = reference.vectors;
        if (vectors.isStatistic && chosen.length > 1) {
            throw new LampException(vectors.origin + " is a statistic of other frames, such as their mean. Leave it "
                    + "out with the option frames or pattern.");
        }
        vectors.markFillValues();
        if (vectors.values.length != layout.components() || !vectors.unit.equals(usual.unit)
                || !vectors.lengthUnit.equals(usual.lengthUnit) || vectors.yUp != usual.yUp
                || !lattice.placeVectors(vectors, layout.grid().yUp(), options, into)) {
            throw createGridError(vectors);
        }
        if (vectors.count < layout.points()) {
            if (!sparse && lattice.isCutShort(vectors)) {
                throw new LampException(Text.format("%s: the file ends after %d of %d vectors, so it seems cut short. "
                        + "Copy or export it again. If those vectors are missing, add their rows with NaN.",
                        vectors.describeLocation(vectors.count - 1), vectors.count, layout.points()));
            }
            if (!sparse && isWholeGrid(vectors)) {
                throw createGridError(vectors);
            }
        }
    }

    private static boolean isWholeGrid(Vectors vectors) {
        return Lattice.fitPoints(vectors).countPoints() == vectors.count;
    }

    private LampException createGridError(Vectors vectors) {
        return new LampException(Text.format("%s is on another grid than %s: it has %s, against %s. Move it away, or "
                + "choose files with the option pattern.", vectors.origin, reference.vectors.origin,
                describe(vectors, Lattice.fitPoints(vectors)), describe(reference.vectors, lattice)));
    }

    private static Layout describe(Vectors vectors, Lattice own) {
        return new Layout(own.createGrid(vectors.yUp, vectors), vectors.components, vectors.unit, 0);
    }

    @Override
    public void close() {
        stored.close();
    }

    private static final class Sample {
        /** Only its description may be used: its numbers go with its file. */
        private final Vectors vectors;
        private final Lattice lattice;
        private final boolean hasHoles;
        /** Some values of each component, with NaN for gaps. */
        private final double[][] values;

        Sample(Vectors vectors) {
            this.vectors = vectors;
            vectors.markFillValues();
            int[] points = FloatPrecision.sampleIndices(vectors.count, FloatPrecision.MAX_SAMPLE_LENGTH);
            values = Arrays.stream(vectors.values).map(component -> Arrays.stream(points)
                    .mapToDouble(point -> Status.hasValue(vectors.status[point]) ? component[point] : Double.NaN)
                    .toArray()).toArray(double[][]::new);
            lattice = Lattice.fitPoints(vectors);
            hasHoles = vectors.count < lattice.countPoints() && !lattice.isCutShort(vectors);
        }
    }
}
