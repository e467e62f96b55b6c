package org.lampflow.field;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** Views of a source. None copies the data, and closing a view leaves its source open. */
public final class Sources {
    private Sources() {
    }

    /** Removes the marked vectors, so that their values reach nothing downstream. Solids stay solid. */
    public static Source hide(Source source, Mask hidden) {
        return masked(source, hidden, Status.HIDDEN);
    }

    /** Marks vectors as the inside of a body. */
    public static Source solid(Source source, Mask solid) {
        return masked(source, solid, Status.SOLID);
    }

    /** Makes a gap of each vector whose components are all exactly 0. */
    public static Source markZerosAsGaps(Source source) {
        return edit(source, (index, frame, first, end) -> {
            for (int point = first; point < end; point++) {
                boolean zero = true;
                for (int at = point; at < frame.values.length; at += frame.status.length) {
                    zero &= frame.values[at] == 0;
                }
                if (zero) {
                    frame.clear(point, Status.GAP);
                }
            }
        });
    }

    /** The same values under another unit. */
    public static Source setUnit(Source source, String unit) {
        return edit(source, source.layout().withUnit(unit), (index, frame, first, end) -> { });
    }

    /** Only whole vectors that were measured: earlier fills become gaps, and gaps lose every component. */
    public static Source measuredOnly(Source source) {
        return measuredOnly(source, () -> { });
    }

    /** Like {@link #measuredOnly(Source)}, and calls {@code onPartial} when it drops a gap's measured components. */
    public static Source measuredOnly(Source source, Runnable onPartial) {
        return edit(source, (index, frame, first, end) -> {
            boolean hasPartial = frame.reconcile(first, end);
            if (hasPartial) {
                onPartial.run();
            }
            for (int start = first, stop; start < end; start = stop) {
                stop = Status.findRunEnd(frame.status, start, end);
                if (Status.isEstimated(frame.status[start]) || hasPartial && frame.status[start] == Status.GAP) {
                    IntStream.range(start, stop).forEach(point -> frame.clear(point, Status.GAP));
                }
            }
        });
    }

    /** The frames from first up to end. */
    public static Source range(Source source, int first, int end) {
        int[] frames = new int[end - first];
        Arrays.setAll(frames, i -> first + i);
        return select(source, frames);
    }

    /** The listed frames. A run starts wherever the list jumps. */
    public static Source select(Source source, int[] frames) {
        int[] chosen = frames.clone();
        return new Rearranged(new Source[] {source}, new int[chosen.length], chosen);
    }

    /** Several runs of one flow, one after the other. */
    public static Source join(List<? extends Source> runs) {
        Layout first = runs.get(0).layout();
        int[] owners = new int[runs.stream().mapToInt(Source::frames).sum()];
        int[] frames = new int[owners.length];
        int next = 0;
        for (int run = 0; run < runs.size(); run++) {
            if (!Placement.sameGrid(first, runs.get(run).layout())) {
                throw new LampException(Text.format("Run %d has %s, but run 1 has %s. Import them onto one grid, or "
                        + "use LAMP Stitch if they are separate windows.",
                        run + 1, runs.get(run).layout(), first));
            }
            for (int frame = 0; frame < runs.get(run).frames(); frame++) {
                owners[next] = run;
                frames[next++] = frame;
            }
        }
        return new Rearranged(runs.toArray(new Source[0]), owners, frames);
    }

    /** Changes each frame as it is read. */
    public static Source edit(Source source, Edit edit) {
        return edit(source, source.layout(), edit);
    }

    /** Like {@link #edit(Source, Edit)}, with another layout of the same size. */
    public static Source edit(Source source, Layout layout, Edit edit) {
        int width = source.layout().width();
        return new DerivedSource() {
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
                source.read(frame, into);
                edit.apply(frame, into, 0, into.status.length);
            }

            @Override
            public void readRows(int frame, int first, int end, Frame into) {
                source.readRows(frame, first, end, into);
                edit.apply(frame, into, first * width, end * width);
            }

            @Override
            public boolean readsRowsCheaply() {
                return source.readsRowsCheaply();
            }
        };
    }

    private static Source masked(Source source, Mask mask, byte status) {
        return edit(source, (index, frame, first, end) -> {
            boolean[] marked = mask.at(index);
            for (int point = first; point < end; point++) {
                if (marked[point] && frame.status[point] != Status.SOLID) {
                    frame.clear(point, status);
                }
            }
        });
    }

    /** A change that looks at one vector at a time. */
    public interface Edit {
        /** Changes the points from first up to end. */
        void apply(int index, Frame frame, int first, int end);
    }

    private static final class Rearranged implements Source {
        private final Source[] sources;
        private final int[] owners;
        private final int[] frames;

        Rearranged(Source[] sources, int[] owners, int[] frames) {
            this.sources = sources;
            this.owners = owners;
            this.frames = frames;
        }

        @Override
        public Layout layout() {
            return sources[0].layout();
        }

        @Override
        public SeriesMetadata getMetadata() {
            List<Timeline> timelines = Arrays.stream(sources)
                    .map(source -> source.getMetadata().getTimeline(source.frames())).toList();
            SeriesMetadata first = sources[0].getMetadata();
            if (sources.length == 1) {
                return first.withTimeline(timelines.getFirst().selectFrames(frames));
            }
            return first.withTimeline(Timeline.concatenate(timelines)).withFillId(Arrays.stream(sources)
                    .map(source -> source.getMetadata().fillId()).filter(id -> !id.isEmpty())
                    .collect(Collectors.joining("+")));
        }

        @Override
        public int frames() {
            return frames.length;
        }

        @Override
        public void read(int frame, Frame into) {
            sources[owners[frame]].read(frames[frame], into);
        }

        @Override
        public void readRows(int frame, int first, int end, Frame into) {
            sources[owners[frame]].readRows(frames[frame], first, end, into);
        }

        @Override
        public boolean readsRowsCheaply() {
            return Arrays.stream(sources).allMatch(Source::readsRowsCheaply);
        }

        @Override
        public boolean startsRun(int frame) {
            return frame == 0 || owners[frame] != owners[frame - 1] || frames[frame] != frames[frame - 1] + 1
                    || sources[owners[frame]].startsRun(frames[frame]);
        }

        @Override
        public int number(int frame) {
            return sources.length == 1 ? sources[0].number(frames[frame]) : frame + 1;
        }
    }
}
