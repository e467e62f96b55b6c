package org.lampflow.io.piv;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.lampflow.io.piv.vectors.VectorFile;
import org.lampflow.io.piv.vectors.Vectors;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** The stored frames of an input: the files of a directory, or the frames of one file. */
sealed interface FrameSequence extends AutoCloseable {
    int getFrameCount();

    /** Reads a frame. Its vectors last only during the call. */
    <T> T readFrame(int index, Function<Vectors, T> consumer);

    /** In seconds, or NaN. */
    double readTime(int index);

    /** Each frame's number, from its file's name or from the file. Empty if there is none. */
    double[] listCounters();

    @Override
    void close();

    record SingleFile(VectorFile file) implements FrameSequence {
        @Override
        public int getFrameCount() {
            return file.getFrameCount();
        }

        @Override
        public <T> T readFrame(int index, Function<Vectors, T> consumer) {
            Vectors vectors = file.readFrame(index);
            T result = consumer.apply(vectors);
            vectors.release.run();
            return result;
        }

        @Override
        public double readTime(int index) {
            return file.readTime(index);
        }

        @Override
        public double[] listCounters() {
            return IntStream.range(0, getFrameCount()).mapToDouble(file::getFrameNumber).toArray();
        }

        @Override
        public void close() {
            file.close();
        }
    }

    record FilePerFrame(List<Path> files, double[] counters, VectorReader reader) implements FrameSequence {
        @Override
        public int getFrameCount() {
            return files.size();
        }

        @Override
        public <T> T readFrame(int index, Function<Vectors, T> consumer) {
            try (VectorFile file = reader.openFile(files.get(index))) {
                if (file.getFrameCount() > 1) {
                    throw new LampException(Text.format("%s holds %d frames, and a directory is read as one frame a "
                            + "file. Give that file itself as the input.", files.get(index), file.getFrameCount()));
                }
                return consumer.apply(file.readFrame(0));
            }
        }

        @Override
        public double readTime(int index) {
            return readFrame(index, vectors -> vectors.time);
        }

        @Override
        public double[] listCounters() {
            return counters;
        }

        @Override
        public void close() {
            // Each file is closed as soon as it is read.
        }
    }
}
