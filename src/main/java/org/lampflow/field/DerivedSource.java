package org.lampflow.field;

/** A source that has the frames, numbers, times and metadata of another, and changes their values or their grid. */
public interface DerivedSource extends Source {
    Source source();

    @Override
    default int frames() {
        return source().frames();
    }

    @Override
    default boolean startsRun(int frame) {
        return source().startsRun(frame);
    }

    @Override
    default int number(int frame) {
        return source().number(frame);
    }

    @Override
    default SeriesMetadata getMetadata() {
        return source().getMetadata();
    }
}
