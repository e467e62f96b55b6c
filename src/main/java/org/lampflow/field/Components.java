package org.lampflow.field;

import java.util.ArrayList;
import java.util.List;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** Separate stacks, such as U and V, as the components of one series. A vector is as good as its worst component. */
public final class Components implements Source {
    /** From best to worst. */
    private static final byte[] ORDER = {Status.MEASURED, Status.FILLED, Status.REPLACED, Status.INTERPOLATED,
        Status.GAP, Status.HIDDEN, Status.SOLID};

    private final List<Source> parts;
    private final Layout layout;
    private final int[] rank = new int[ORDER.length];

    public Components(List<Source> parts) {
        this.parts = new ArrayList<>(parts);
        Source first = parts.get(0);
        for (Source part : parts) {
            if (part.layout().components() != 1) {
                throw new LampException("Separate stacks hold one component each, but one has "
                        + part.layout().components() + ". Give a series with all its components as the only input.");
            }
            if (part.frames() != first.frames() || !Placement.sameGrid(first.layout(), part.layout())) {
                throw new LampException(Text.format("The separate stacks differ: one has %d frames of %s, and another "
                        + "%d frames of %s. Give stacks of one recording.", first.frames(), first.layout(),
                        part.frames(), part.layout()));
            }
        }
        layout = new Layout(first.layout().grid(), Layout.usualNames(parts.size()), first.layout().unit(),
                first.layout().interval());
        for (int i = 0; i < ORDER.length; i++) {
            rank[ORDER[i]] = i;
        }
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public SeriesMetadata getMetadata() {
        return parts.getFirst().getMetadata();
    }

    @Override
    public int frames() {
        return parts.get(0).frames();
    }

    @Override
    public boolean startsRun(int frame) {
        return parts.get(0).startsRun(frame);
    }

    @Override
    public void read(int frame, Frame into) {
        Frame part = new Frame(parts.get(0).layout());
        for (int c = 0; c < parts.size(); c++) {
            parts.get(c).read(frame, part);
            System.arraycopy(part.values, 0, into.values, c * layout.points(), layout.points());
            for (int point = 0; point < layout.points(); point++) {
                if (c == 0 || rank[part.status[point]] > rank[into.status[point]]) {
                    into.status[point] = part.status[point];
                }
            }
        }
        into.reconcile();
    }
}
