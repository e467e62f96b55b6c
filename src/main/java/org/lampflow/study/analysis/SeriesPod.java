package org.lampflow.study.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.linalg.Matrix;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** The proper orthogonal decomposition of the fluctuations of all components in a region. */
public final class SeriesPod {
    private final SnapshotMatrix snapshots;
    private final BlockLanczos.Solution solution;
    private final double[] filledFractions;

    private SeriesPod(SnapshotMatrix snapshots, BlockLanczos.Solution solution, double[] filledFractions) {
        this.snapshots = snapshots;
        this.solution = solution;
        this.filledFractions = filledFractions;
    }

    /** {@code region} marks the points to use. Data of lower rank gives fewer than {@code modeCount} modes. */
    public static SeriesPod decomposeSeries(Source series, boolean[] region, int modeCount, Task task) {
        SnapshotMatrix snapshots = SnapshotMatrix.surveySeries(series, region, task);
        if (!(snapshots.squareSum() > 0)) {
            throw new LampException(Text.format("The region has no fluctuations in the %s, so it has no POD modes. "
                    + "Its vectors are constant or missing.", Text.count(series.frames(), "frame")));
        }
        if (snapshots.missingCount() > 0) {
            task.log("The time mean stands in for " + Text.count(snapshots.missingCount(), "missing value") + ".");
        }
        BlockLanczos.Solution solution = BlockLanczos.findModes(snapshots, modeCount, task);
        if (!solution.hasConverged()) {
            task.log("The last modes have almost equal energies, as those of noise do, and have not converged.");
        }
        normalizeSigns(solution);
        return new SeriesPod(snapshots, solution, computeFilledFractions(snapshots, solution, task));
    }

    /** Makes the largest element of each mode positive. */
    private static void normalizeSigns(BlockLanczos.Solution solution) {
        Matrix modes = solution.modes();
        for (int mode = 0; mode < modes.rows(); mode++) {
            float largest = 0;
            for (int i = 0; i < modes.columns(); i++) {
                largest = Math.abs(modes.get(mode, i)) > Math.abs(largest) ? modes.get(mode, i) : largest;
            }
            for (int i = 0; largest < 0 && i < modes.columns(); i++) {
                modes.set(mode, i, -modes.get(mode, i));
            }
            for (int frame = 0; largest < 0 && frame < solution.coefficients().rows(); frame++) {
                solution.coefficients().set(frame, mode, -solution.coefficients().get(frame, mode));
            }
        }
    }

    private static double[] computeFilledFractions(SnapshotMatrix snapshots, BlockLanczos.Solution solution,
            Task task) {
        double[] fractions = new double[solution.eigenvalues().length];
        Layout layout = snapshots.series().layout();
        Frame frame = new Frame(layout);
        for (int index = 0; snapshots.estimatedCount() > 0 && index < snapshots.getFrameCount(); index++) {
            task.progress("POD: filled vectors", index, snapshots.getFrameCount());
            snapshots.series().read(index, frame);
            for (int point = 0; point < layout.points(); point++) {
                for (int mode = 0; Status.isEstimated(frame.status[point]) && mode < fractions.length; mode++) {
                    for (int i = point; i < layout.values(); i += layout.points()) {
                        double term = (double) solution.coefficients().get(index, mode) * solution.modes().get(mode, i);
                        fractions[mode] += term * term / solution.eigenvalues()[mode];
                    }
                }
            }
        }
        return fractions;
    }

    public int getModeCount() {
        return filledFractions.length;
    }

    /** The mean square of the mode's coefficient. */
    public double getEnergy(int mode) {
        return solution.eigenvalues()[mode] / snapshots.getFrameCount();
    }

    public double getEnergyFraction(int mode) {
        return solution.eigenvalues()[mode] / snapshots.squareSum();
    }

    /** The fraction of the energy of coefficient times mode that lies on filled vectors. */
    public double getFilledFraction(int mode) {
        return filledFractions[mode];
    }

    /** In the unit of the values. */
    public double getCoefficient(int frame, int mode) {
        return solution.coefficients().get(frame, mode);
    }

    /** A frame for each mode, whose squares sum to 1. Points that were not used are NaN. */
    public Source createModeSeries() {
        Layout layout = snapshots.series().layout().withInterval(0).withUnit("");
        Frame first = new Frame(layout);
        snapshots.series().read(0, first);
        List<Frame> frames = new ArrayList<>();
        for (int mode = 0; mode < getModeCount(); mode++) {
            Frame frame = new Frame(layout);
            for (int i = 0; i < frame.values.length; i++) {
                frame.values[i] = Float.isNaN(snapshots.mean()[i]) ? Float.NaN : solution.modes().get(mode, i);
            }
            frame.deriveStatus();
            for (int point = 0; point < layout.points(); point++) {
                if (frame.status[point] == Status.GAP && first.status[point] == Status.SOLID) {
                    frame.status[point] = Status.SOLID;
                }
            }
            frames.add(frame);
        }
        return new Series(layout, frames);
    }

    /** The mean plus all modes, computed as it is read. Each vector keeps its status, and gaps stay gaps. */
    public Source createReconstruction() {
        int pointCount = snapshots.series().layout().points();
        return Sources.edit(snapshots.series(), (index, frame, first, end) -> {
            for (int plane = 0; plane < frame.values.length; plane += pointCount) {
                float[] values = Arrays.copyOfRange(snapshots.mean(), plane + first, plane + end);
                for (int mode = 0; mode < getModeCount(); mode++) {
                    float coefficient = solution.coefficients().get(index, mode);
                    int offset = solution.modes().at(mode) + plane + first;
                    for (int i = 0; i < values.length; i++) {
                        values[i] += coefficient * solution.modes().data[offset + i];
                    }
                }
                System.arraycopy(values, 0, frame.values, plane + first, values.length);
            }
            frame.reconcile(first, end);
        });
    }
}
