package org.lampflow.study.statistics;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.RateUnit;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.study.analysis.Derivative;
import org.lampflow.study.analysis.Dimension;
import org.lampflow.study.analysis.FlowQuantities;
import org.lampflow.study.statistics.FlowStatistics.Basis;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** One named quantity of {@link FlowStatistics}. {@code formula} gives its plane, ordered (y, x). */
public record StatisticMap(String name, Dimension dimension, Function<Basis, float[]> formula) {
    public static final String COUNT = "valid count";
    /** Three shear stresses, the count, the turbulent kinetic energy and the vorticity. */
    private static final int MAX_FURTHER_MAP_COUNT = 6;

    /** The means, the RMS values, the shear stresses and the count; then, of a vector field, TKE and vorticity. */
    public static List<StatisticMap> listMaps(FlowStatistics statistics) {
        Layout layout = statistics.getLayout();
        List<StatisticMap> maps = new ArrayList<>();
        for (Moment moment : Moment.listAll(layout.components())) {
            maps.add(moment.isMean() || moment.isShear() ? createMap(statistics, moment)
                    : new StatisticMap("RMS " + layout.componentNames().get(moment.first()), Dimension.VELOCITY,
                            basis -> createPlane(layout,
                                    point -> Math.sqrt(Math.max(0, statistics.computeMoment(basis, moment, point))))));
        }
        maps.add(new StatisticMap(COUNT, Dimension.NONE,
                basis -> createPlane(layout, point -> statistics.getCount(basis, point))));
        if (layout.components() > 1) {
            maps.add(new StatisticMap("TKE", Dimension.STRESS,
                    basis -> createPlane(layout, point -> computeKineticEnergy(statistics, basis, point))));
            maps.add(new StatisticMap("vorticity", Dimension.RATE,
                    basis -> computeMeanVorticity(statistics, basis)));
        }
        return maps;
    }

    public static StatisticMap createMap(FlowStatistics statistics, Moment moment) {
        List<String> names = statistics.getLayout().componentNames();
        return new StatisticMap(moment.isMean() ? "mean " + names.get(moment.first())
                : names.get(moment.first()) + "'" + names.get(moment.second()) + "'",
                moment.isMean() ? Dimension.VELOCITY : Dimension.STRESS,
                basis -> createPlane(statistics.getLayout(), point -> statistics.computeMoment(basis, moment, point)));
    }

    /** The standard error of each mean and each stress, under the name of that. */
    public static List<StatisticMap> listStandardErrors(FlowStatistics statistics) {
        return Moment.listAll(statistics.getLayout().components()).stream().map(moment -> {
            StatisticMap map = createMap(statistics, moment);
            return new StatisticMap(map.name + " SE", map.dimension,
                    basis -> StandardErrors.computeErrors(statistics, basis, moment));
        }).toList();
    }

    private static double computeKineticEnergy(FlowStatistics statistics, Basis basis, int point) {
        double sum = 0;
        for (int component = 0; component < FlowQuantities.countVelocities(statistics.getLayout()); component++) {
            sum += statistics.computeMoment(basis, new Moment(component, component), point);
        }
        return sum / 2;
    }

    private static float[] computeMeanVorticity(FlowStatistics statistics, Basis basis) {
        Layout layout = statistics.getLayout();
        float[] velocity = new float[2 * layout.points()];
        for (int component = 0; component < 2; component++) {
            System.arraycopy(createMap(statistics, Moment.createMean(component)).computePlane(basis), 0, velocity,
                    component * layout.points(), layout.points());
        }
        return Derivative.VORTICITY.computePlane(layout.grid(), new RateUnit(layout).getFactor(), velocity);
    }

    private static float[] createPlane(Layout layout, IntToDoubleFunction value) {
        float[] plane = new float[layout.points()];
        for (int point = 0; point < plane.length; point++) {
            plane[point] = (float) value.applyAsDouble(point);
        }
        return plane;
    }

    /** Whether the maps of {@link #listMaps} fit the channels of one image. */
    public static boolean fitsOneImage(Layout layout) {
        return 2 * layout.components() + MAX_FURTHER_MAP_COUNT <= Layout.MAX_COMPONENTS;
    }

    /** Refuses a layout for which {@link #createSeries} would have too many components. */
    public static void requireOneImage(Layout layout) {
        if (!fitsOneImage(layout)) {
            throw new LampException(Text.format("The maps of %d components are too many for the channels of one image. "
                    + "Save them as a table, or split the components.", layout.components()));
        }
    }

    /** One frame with {@code maps} as its components. Its unit is that of the velocity. */
    public static Source createSeries(FlowStatistics statistics, List<StatisticMap> maps, Basis basis) {
        Layout layout = new Layout(statistics.getLayout().grid(), maps.stream().map(StatisticMap::name).toList(),
                statistics.getLayout().unit(), 0);
        Frame frame = new Frame(layout);
        for (int i = 0; i < maps.size(); i++) {
            System.arraycopy(maps.get(i).computePlane(basis), 0, frame.values, i * layout.points(), layout.points());
        }
        for (int point = 0; point < layout.points(); point++) {
            frame.status[point] = statistics.getStatus(basis, point);
        }
        return new Series(layout, List.of(frame));
    }

    public float[] computePlane(Basis basis) {
        return formula.apply(basis);
    }

    /** The name and the unit, as the heading of a column. */
    public String formatHeading(Layout layout) {
        return Text.appendUnit(name, dimension.getUnit(layout));
    }
}
