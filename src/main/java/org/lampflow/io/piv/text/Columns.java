package org.lampflow.io.piv.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.lampflow.field.Layout;
import org.lampflow.io.piv.vectors.Flag;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** Which column of a table holds what. */
final class Columns {
    static final int MAX_NAME_SCORE = 4;
    private static final String[][] VELOCITIES = {
        {"vx", "vy", "vz"}, {"ux", "uy", "uz"}, {"u", "v", "w"}, {"dx", "dy", "dz"}, {"ux1", "uy1", "uz1"},
    };
    private static final List<String> OTHER_KEYS = List.of("", "x", "y", "z", "u", "v", "w", "t", "frame", "snr",
            "fttc");

    final List<ColumnName> names;
    final int x;
    final int y;
    final int[] components;
    /** The flag in each column that holds one. */
    final Map<Integer, Flag> flags = new TreeMap<>();
    final TextDialect dialect;
    /** Whether this is our own export. */
    final boolean isExport;
    /** These are -1 where there is no such column. */
    final int z;
    final int time;
    final int frame;
    /** A column called flag or status, whose codes differ from program to program. */
    final int unexplained;

    private final Object file;

    Columns(Object file, Header header, List<String> headings) {
        this.file = file;
        names = headings.stream().map(ColumnName::new).toList();
        x = find("x");
        y = find("y");
        time = Math.max(find("t"), find("time"));
        frame = find("frame");
        z = IntStream.range(0, names.size()).filter(i -> names.get(i).key.equals("z")).findFirst().orElse(-1);
        dialect = TextDialect.detectDialect(header, names);
        findFlags();
        isExport = flags.containsValue(Flag.LAMP) || flags.containsValue(Flag.LAMP_FLAGS);
        unexplained = flags.isEmpty() ? Math.max(find("flag"), find("status")) : -1;
        components = isExport ? findExportComponents() : findVelocities();
        if (x < 0 || y < 0 || components.length == 0 || components.length > Layout.MAX_COMPONENTS) {
            throw new LampException(Text.format("%s: x, y, u and v are not all among the columns %s. %s", file,
                    Cells.quoteText(String.join(", ", headings)), Flag.COLUMNS_REMEDY));
        }
    }

    /** How much a line looks like the names of vectors: 2 for coordinates, and 2 for velocities. */
    static int scoreNames(List<String> headings) {
        List<String> keys = headings.stream().map(name -> new ColumnName(name).key).toList();
        boolean velocities = keys.contains(Flag.LAMP.getKey())
                || Arrays.stream(VELOCITIES).anyMatch(names -> keys.contains(names[0]) && keys.contains(names[1]));
        return (keys.contains("x") && keys.contains("y") ? 2 : 0) + (velocities ? 2 : 0);
    }

    static void checkNames(List<String> given) {
        for (String name : given) {
            String key = new ColumnName(name).key;
            if (!OTHER_KEYS.contains(key) && Flag.findByKey(key) == null) {
                throw new LampException(Cells.quoteText(name) + " is no known kind of column. " + Flag.COLUMNS_REMEDY);
            }
        }
    }

    private void findFlags() {
        for (int i = 0; i < names.size(); i++) {
            if (dialect.findFlag(names.get(i).key) != null) {
                flags.put(i, dialect.findFlag(names.get(i).key));
            }
        }
        // The program's own flag excludes others: PIVview's averages have a column "valid", which is a rate.
        boolean hasOwnFlag = !flags.isEmpty();
        for (int i = 0; i < names.size() && !hasOwnFlag; i++) {
            Flag flag = Flag.findByKey(names.get(i).key);
            if (flag != null && !flags.containsValue(flag)) {
                flags.put(i, flag);
            }
        }
        if (flags.containsValue(Flag.FLAGS)) {
            flags.replaceAll((column, flag) -> flag == Flag.MASK ? Flag.BODY
                    : flag == Flag.FLAGS && dialect == TextDialect.LAMP ? Flag.LAMP_FLAGS : flag);
        }
    }

    /** The first column that holds {@code flag}, or -1. */
    int findColumn(Flag flag) {
        return flags.keySet().stream().filter(column -> flags.get(column) == flag).findFirst().orElse(-1);
    }

    private int[] findVelocities() {
        for (String[] keys : VELOCITIES) {
            int[] found = Arrays.stream(keys).mapToInt(this::find).toArray();
            if (found[0] >= 0 && found[1] >= 0) {
                return found[2] < 0 ? Arrays.copyOf(found, 2) : found;
            }
        }
        return new int[0];
    }

    /** Our exports have any components, under any names, between y and the status or the error bars. */
    private int[] findExportComponents() {
        int status = findColumn(Flag.LAMP);
        int[] found = IntStream.range(y + 1, status < 0 ? names.size() : status).filter(i -> !flags.containsKey(i))
                .takeWhile(i -> status >= 0 || !names.get(i).label.endsWith("_sd")).toArray();
        flags.values().removeIf(flag -> status >= 0 && flag != Flag.LAMP);
        return found.length == 0 ? findVelocities() : found;
    }

    private int find(String key) {
        int best = -1;
        boolean tied = false;
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).key.equals(key)) {
                int lead = best < 0 ? 1 : names.get(i).getUnitRank() - names.get(best).getUnitRank();
                tied = lead == 0 || tied && lead < 0;
                best = lead > 0 ? i : best;
            }
        }
        if (tied) {
            throw new LampException(Text.format("%s has more than one column for %s. %s", file, key,
                    Flag.COLUMNS_REMEDY));
        }
        return best;
    }

    /** The columns whose cells must be read. */
    boolean[] findUsed(int width) {
        List<Integer> indices = new ArrayList<>(flags.keySet());
        indices.addAll(Arrays.asList(x, y, z, time, frame, unexplained));
        Arrays.stream(components).forEach(indices::add);
        boolean[] used = new boolean[width];
        indices.stream().filter(index -> index >= 0).forEach(index -> used[index] = true);
        return used;
    }

    /** The unit that these columns share. */
    String getUnit(int... columns) {
        List<String> units = Arrays.stream(columns).mapToObj(i -> names.get(i).unit).filter(unit -> !unit.isEmpty())
                .distinct().toList();
        if (units.size() > 1) {
            throw new LampException(Text.format("%s mixes the units %s. Export both coordinates in one unit, and all "
                    + "components in one.", file, String.join(" and ", units)));
        }
        return units.isEmpty() ? "" : units.get(0);
    }
}
