package org.lampflow.workflow;

import java.util.Optional;
import org.lampflow.field.Destination;
import org.lampflow.field.Frame;
import org.lampflow.field.Sink;
import org.lampflow.field.Source;

/** The filled series and its uncertainty. They are opened before the work, so that a bad target fails at once. */
record OutputSinks(Sink filled, Optional<Sink> uncertainty) implements AutoCloseable {
    /** {@code uncertainty} may be null. */
    static OutputSinks openSinks(Source source, Destination filled, Destination uncertainty) {
        Sink filledSink = filled.open(source.layout(), source.frames());
        try {
            return new OutputSinks(filledSink, Optional.ofNullable(uncertainty)
                    .map(destination -> destination.open(source.layout(), source.frames())));
        } catch (RuntimeException | Error failure) {
            filledSink.close();
            throw failure;
        }
    }

    void writeFrame(Frame frame, Frame deviations) {
        filled.write(frame);
        uncertainty.ifPresent(sink -> sink.write(deviations));
    }

    void commitFrames() {
        uncertainty.ifPresent(Sink::commit);
        filled.commit();
    }

    @Override
    public void close() {
        try (filled) {
            uncertainty.ifPresent(Sink::close);
        }
    }
}
