package org.lampflow.workflow;

import org.lampflow.field.Layout;
import org.lampflow.profile.FrameSampler;
import org.lampflow.profile.SeriesProfile;
import org.lampflow.task.Task;

/** An upper bound on the heap of a whole job, whichever learners it selects. Each stage checks its own need. */
final class MemoryEstimator {
    /** Copies of the sample while it is weighed, and of a block while it is filled. */
    private static final int COPY_COUNT = 16;
    /** The fitted patch models and the latents grow with a frame's values, up to their limits. */
    private static final long MODEL_BYTES_PER_VALUE = 64L << 10;
    private static final long MAX_MODEL_BYTES = 640L << 20;
    /** The rows of one patch covariance, and the patches that are solved together. */
    private static final long BYTES_PER_THREAD = 128L << 20;

    private MemoryEstimator() {
    }

    /** @param sampleValueCount the most values that the job learns from, unless its frames are very large */
    static long estimatePeakBytes(Layout layout, int frameCount, long sampleValueCount, Task task) {
        long heldCount = Math.min(frameCount, FrameSampler.countFrames(sampleValueCount, layout,
                Training.MIN_SAMPLE_FRAME_COUNT, Integer.MAX_VALUE)) + SeriesProfile.MAX_LAG_COUNT;
        return Float.BYTES * COPY_COUNT * heldCount * layout.values() + BYTES_PER_THREAD * task.threads()
                + Math.min(MAX_MODEL_BYTES, MODEL_BYTES_PER_VALUE * layout.values());
    }
}
