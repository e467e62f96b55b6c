package org.lampflow.io.piv.arrays;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.Units;
import org.lampflow.io.piv.vectors.Flag;
import org.lampflow.io.piv.vectors.UnitNames;
import org.lampflow.io.piv.vectors.VectorFile;
import org.lampflow.io.piv.vectors.Vectors;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** The selected variables of a container, as frames. */
final class ArrayVectors implements VectorFile {
    private final Object file;
    private final VariableSelection selection;
    private final ContainerFormat.Container container;
    private final Variable u;
    private final AxisOrder order;
    private final Map<Variable, PlaneReader> readers = new IdentityHashMap<>();
    /** The planes that are the same in every frame. */
    private final Map<Object, double[]> constantPlanes = new IdentityHashMap<>();
    private final Queue<double[]> idlePlanes = new ConcurrentLinkedQueue<>();
    /** The planes of the frame that is being read. */
    private final List<double[]> leasedPlanes = new ArrayList<>();
    private final List<String> notes;
    /** For a flat table with a time for each point, the points of each frame. */
    private final List<int[]> pointsByFrame = new ArrayList<>();
    private int storedCount;
    /** The stored frames that hold vectors. */
    private int[] frames;
    /** By stored frame. Each is empty if the file has none. */
    private double[] times;
    private final double[] numbers;

    private ArrayVectors(Object file, VariableSelection selection, ContainerFormat.Container container, Task task)
            throws IOException {
        this.file = file;
        this.selection = selection;
        this.container = container;
        notes = new ArrayList<>(selection.notes);
        u = selection.components.getFirst();
        order = AxisOrder.inferOrder(file, selection);
        if (u.isCell() && order.getLength('t') > 1 && u.getSize() > 1) {
            throw new LampException(Text.format("%s holds %d arrays of shape %s, which seem to be several series. "
                    + "Name one with the option variables.", file, u.getSize(),
                    VariableTree.formatShape(order.shape())));
        }
        findCoordinatesByDimension();
        storedCount = hasCellPerFrame(u) ? Math.toIntExact(u.getSize()) : order.getLength('t');
        times = readPerFrame(selection.time);
        splitFlatTable();
        convertTimes();
        numbers = readPerFrame(selection.frameNumbers);
        frames = IntStream.range(0, storedCount).filter(frame -> {
            task.checkCancelled();
            return !selection.hasEmptyCells || !hasCellPerFrame(u) || !u.getCell(frame).isEmpty();
        }).toArray();
        if (!selection.flags.containsKey(Flag.LAMP) && !selection.flags.containsKey(Flag.TYPE)
                && order.roles().length() > 1 && selection.axes.isEmpty()) {
            notes.add("The axes are read as " + order.roles() + ". Adding axes:ORDER to variables changes that.");
        }
        if (selection.x.isEmpty() || selection.y.isEmpty()) {
            notes.add("No coordinates were found, so x and y count vectors from the top left.");
        }
    }

    static ArrayVectors openSeries(Object file, VariableSelection selection, ContainerFormat.Container container,
            Task task) throws IOException {
        ArrayVectors series = new ArrayVectors(file, selection, container, task);
        series.frames = Arrays.copyOf(series.frames,
                AppendedStatistics.countMeasuredFrames(series, selection.appendedStatistics, task));
        if (series.frames.length < series.storedCount) {
            series.notes.add("Skipped " + Text.count(series.storedCount - series.frames.length, "frame")
                    + " without vectors or holding an average of other frames.");
        }
        return series;
    }

    /** A single cell may hold the array of all frames. */
    private static boolean hasCellPerFrame(Variable variable) {
        return variable.isCell() && variable.getSize() > 1;
    }

    private void findCoordinatesByDimension() {
        List<String> names = AxisOrder.squeezeNames(VariableTree.getFirstElement(u));
        for (int axis = 0; axis < names.size(); axis++) {
            Variable coordinate = selection.coordinateLookup.apply(names.get(axis));
            char role = coordinate.isNumeric() ? order.roles().charAt(axis) : '?';
            selection.x = role == 'x' && selection.x.isEmpty() ? coordinate : selection.x;
            selection.y = role == 'y' && selection.y.isEmpty() ? coordinate : selection.y;
            selection.time = role == 't' && selection.time.isEmpty() ? coordinate : selection.time;
        }
    }

    /** One number for each stored frame, or an empty array if {@code variable} has another size. */
    private double[] readPerFrame(Variable variable) throws IOException {
        if (variable.getSize() != storedCount || !variable.isCell() && !variable.isNumeric()) {
            return new double[0];
        }
        if (!variable.isCell()) {
            return PlaneReader.unpackValues(variable, variable.readAll());
        }
        double[] values = new double[storedCount];
        for (int frame = 0; frame < storedCount; frame++) {
            values[frame] = variable.getCell(frame).readScalar(Double.NaN);
        }
        return values;
    }

    private void splitFlatTable() throws IOException {
        if (order.roles().equals("p") && storedCount == 1 && selection.time.isNumeric()
                && selection.time.getSize() == order.getLength('p')) {
            double[] pointTimes = PlaneReader.unpackValues(selection.time, selection.time.readAll());
            SortedMap<Double, List<Integer>> groups = IntStream.range(0, pointTimes.length).boxed()
                    .collect(Collectors.groupingBy(point -> pointTimes[point], TreeMap::new, Collectors.toList()));
            groups.values().forEach(points -> pointsByFrame.add(points.stream().mapToInt(point -> point).toArray()));
            times = groups.keySet().stream().mapToDouble(time -> time).toArray();
            storedCount = times.length;
        }
    }

    /** A unit such as "seconds since 2020-01-01" counts by its first word. */
    private void convertTimes() throws IOException {
        String unit = readUnit(selection.time).split(" ")[0];
        double seconds = Units.getSeconds(unit.isEmpty() ? selection.timeUnit : unit);
        if (times.length > 1 && Double.isNaN(seconds)) {
            notes.add("The times state no known unit, so they are not used. The option interval sets the interval.");
        }
        Arrays.setAll(times, frame -> times[frame] * seconds);
    }

    private static String readUnit(Variable variable) throws IOException {
        Variable element = VariableTree.getFirstElement(variable);
        String unit = element.getAttribute("units").readText();
        return UnitNames.normalizeUnit(unit.isEmpty() ? element.getAttribute("unit").readText() : unit);
    }

    @Override
    public int getFrameCount() {
        return frames.length;
    }

    @Override
    public double getFrameNumber(int index) {
        return numbers.length > 0 ? numbers[frames[index]] : frames[index] + 1;
    }

    @Override
    public double readTime(int index) {
        return times.length > 0 ? times[frames[index]] : Double.NaN;
    }

    @Override
    public synchronized Vectors readFrame(int index) {
        leasedPlanes.clear();
        Vectors vectors = ContainerFormat.readGuarded(file, selection.title,
                () -> selection.finisher.apply(readVectors(index)));
        List<double[]> planes = List.copyOf(leasedPlanes);
        vectors.release = () -> idlePlanes.addAll(planes);
        return vectors;
    }

    private Vectors readVectors(int index) throws IOException {
        int frame = frames[index];
        // The cells of a list may differ in size.
        AxisOrder own = new AxisOrder(order.roles(), AxisOrder.squeezeShape(getElement(u, frame)));
        if (own.shape().length != order.shape().length || pointsByFrame.isEmpty()
                && (long) own.getLength('x') * own.getLength('y') * own.getLength('p') > Grid.MAX_POINTS) {
            throw createShapeError("u", getElement(u, frame), frame);
        }
        double[][] values = new double[Math.max(selection.components.size(), own.getLength('c'))][];
        for (int c = 0; c < values.length; c++) {
            Variable component = selection.components.get(selection.maxStackedCount > 0 ? 0 : c);
            if (!Arrays.equals(AxisOrder.squeezeShape(getElement(component, frame)), own.shape())) {
                throw createShapeError(Layout.usualNames(values.length).get(c), getElement(component, frame), frame);
            }
            values[c] = readPlane(component, own.roles(), own, frame, c);
        }
        boolean hasCoordinates = !selection.x.isEmpty() && !selection.y.isEmpty();
        Vectors vectors = new Vectors(storedCount == 1 ? file : file + ", frame " + (frame + 1), selection.title,
                values[0].length, readCoordinate(selection.x, 'x', own, frame),
                readCoordinate(selection.y, 'y', own, frame), values);
        for (Map.Entry<Flag, Variable> flag : selection.flags.entrySet()) {
            vectors.applyFlag(flag.getKey(), readCompanion(flag.getValue(), flag.getKey().getKey(), '?', own, frame));
        }
        vectors.unit = requireOneUnit(selection.flags.containsKey(Flag.LAMP) ? List.of() : selection.components);
        vectors.lengthUnit = selection.lengthUnit.isEmpty() ? requireOneUnit(List.of(selection.x, selection.y))
                : selection.lengthUnit;
        vectors.yUp = hasCoordinates && !Units.isInPixels(vectors.lengthUnit);
        vectors.time = readTime(index);
        vectors.notes.addAll(notes);
        return vectors;
    }

    private String requireOneUnit(List<Variable> variables) throws IOException {
        Set<String> units = new LinkedHashSet<>();
        for (Variable variable : variables) {
            units.add(readUnit(variable).replaceFirst("^degrees?_\\w+$", "degrees"));
        }
        units.remove("");
        if (units.size() > 1) {
            throw new LampException(Text.format("%s mixes the units %s. Save both coordinates in one unit, and all "
                    + "components in one.", file, String.join(" and ", units)));
        }
        return units.isEmpty() ? "" : units.iterator().next();
    }

    private static Variable getElement(Variable variable, int frame) {
        return !variable.isCell() ? variable : variable.getCell(hasCellPerFrame(variable) ? frame : 0);
    }

    private double[] readCoordinate(Variable variable, char axis, AxisOrder own, int frame) throws IOException {
        if (!variable.isEmpty()) {
            return readCompanion(variable, String.valueOf(axis), axis, own, frame);
        }
        int width = own.getLength('x') * own.getLength('p');
        int count = width * own.getLength('y');
        Supplier<double[]> indices = () -> IntStream.range(0, count)
                .mapToDouble(point -> axis == 'x' ? point % width : point / width).toArray();
        return Arrays.equals(own.shape(), order.shape())
                ? constantPlanes.computeIfAbsent(axis == 'x' ? "x" : "y", key -> indices.get()) : indices.get();
    }

    private double[] readCompanion(Variable variable, String name, char axis, AxisOrder own, int frame)
            throws IOException {
        String roles = own.matchRoles(getElement(variable, frame), axis);
        if (roles == null) {
            throw createShapeError(name, getElement(variable, frame), frame);
        }
        return readPlane(variable, roles, own, frame, 0);
    }

    private double[] readPlane(Variable variable, String roles, AxisOrder own, int frame, int component)
            throws IOException {
        boolean isShared = !hasCellPerFrame(variable) && Arrays.equals(own.shape(), order.shape());
        double[] plane = isShared ? constantPlanes.get(variable) : null;
        if (plane == null) {
            boolean isConstant = isShared && !roles.contains("t") && !roles.contains("c");
            PlaneReader reader = !isShared || isConstant ? new PlaneReader(getElement(variable, frame), roles, own)
                    : readers.computeIfAbsent(variable, key -> new PlaneReader(getElement(variable, 0), roles, own));
            plane = reader.readPlane(frame, component, takePlane(own));
            if (isConstant) {
                constantPlanes.put(variable, plane);
            } else {
                leasedPlanes.add(plane);
            }
        }
        return selectPoints(plane, frame);
    }

    private double[] takePlane(AxisOrder own) {
        int[] size = {own.getLength('y'), own.getLength('x'), own.getLength('p')};
        double[] idle = idlePlanes.poll();
        return idle != null && idle.length == size[0] * size[1] * size[2] ? idle : Slices.allocateSlice(size);
    }

    private double[] selectPoints(double[] plane, int frame) {
        return pointsByFrame.isEmpty() ? plane
                : Arrays.stream(pointsByFrame.get(frame)).mapToDouble(point -> plane[point]).toArray();
    }

    private LampException createShapeError(String name, Variable actual, int frame) {
        return new LampException(Text.format("%s: %s has shape %s in frame %d, and the first u has %s. Save them on "
                + "one grid of at most %d points, or name others with the option variables.", file, name,
                VariableTree.formatShape(actual.getShape()), frame + 1, VariableTree.formatShape(order.shape()),
                Grid.MAX_POINTS));
    }

    @Override
    public void close() {
        container.close();
    }
}
