package org.lampflow.study.analysis;

import org.lampflow.field.DerivedSource;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.task.LampException;

/** A series that is mirrored or turned about the origin of its coordinates. u and v transform as x and y do. */
public final class ReorientedSeries implements DerivedSource {
    private final Source source;
    private final Layout layout;
    private final Orientation orientation;
    private final int velocityCount;
    /** The signs with which the new x and y take the old coordinate that they come from. */
    private final float[] signs;

    /** {@code isYUp} is the direction of the result's y. Changing it alone leaves the picture as it is. */
    public ReorientedSeries(Source source, Orientation orientation, boolean isYUp) {
        this.source = source;
        this.orientation = orientation;
        Grid grid = source.layout().grid();
        velocityCount = Math.min(2, UnitCalibration.countScaledComponents(source.layout()));
        boolean swaps = orientation.swapsAxes();
        if (swaps && velocityCount == 1) {
            throw new LampException("turn by 90 or 270 degrees exchanges u and v, and the series has only u. Turn a "
                    + "series that has both.");
        }
        double[] steps = {grid.dx(), grid.dy()};
        int[] sizes = {grid.width(), grid.height()};
        int[] pictureSigns = {orientation.getRightSign(), orientation.getDownSign()};
        double[] directions = {Math.signum(grid.dx()), isYUp ? -1 : 1};
        double[] starts = new double[2];
        signs = new float[2];
        for (int axis = 0; axis < 2; axis++) {
            int from = swaps ? 1 - axis : axis;
            int first = pictureSigns[axis] > 0 ? 0 : sizes[from] - 1;
            signs[axis] = (float) (directions[axis] * pictureSigns[axis] * Math.signum(steps[from]));
            starts[axis] = signs[axis] * (from == 0 ? grid.x(first) : grid.y(first));
        }
        int xFrom = swaps ? 1 : 0;
        layout = source.layout().withGrid(new Grid(sizes[xFrom], sizes[1 - xFrom], starts[0], starts[1],
                directions[0] * Math.abs(steps[xFrom]), directions[1] * Math.abs(steps[1 - xFrom]), grid.unit()));
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public Source source() {
        return source;
    }

    @Override
    public void read(int frame, Frame into) {
        Frame original = new Frame(source.layout());
        source.read(frame, original);
        boolean isSigned = getMetadata().content() != SeriesMetadata.Content.UNCERTAINTY;
        boolean swaps = orientation.swapsAxes();
        int pointCount = layout.points();
        for (int point = 0; point < pointCount; point++) {
            int column = point % layout.width();
            int row = point / layout.width();
            int across = orientation.getRightSign() > 0 ? column : layout.width() - 1 - column;
            int down = orientation.getDownSign() > 0 ? row : layout.height() - 1 - row;
            int from = swaps ? across * layout.height() + down : down * layout.width() + across;
            into.status[point] = original.status[from];
            for (int component = 0; component < layout.components(); component++) {
                boolean isInPlane = component < velocityCount;
                float value = original.values[(isInPlane && swaps ? 1 - component : component) * pointCount + from];
                // Adding 0 turns -0 into 0.
                into.values[component * pointCount + point] = isInPlane && isSigned ? signs[component] * value + 0f
                        : value;
            }
        }
    }
}
