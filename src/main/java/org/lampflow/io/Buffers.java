package org.lampflow.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** Reusable off-heap buffers, which a channel reads and writes without a further copy. */
final class Buffers {
    /** Small enough to stay in the processor's cache between the two copies. */
    static final int BYTES = 1 << 18;
    private static final Queue<ByteBuffer> IDLE = new ArrayBlockingQueue<>(256);

    private Buffers() {
    }

    static ByteBuffer take(ByteOrder order) {
        ByteBuffer buffer = IDLE.poll();
        return (buffer == null ? ByteBuffer.allocateDirect(BYTES) : buffer).order(order);
    }

    static void giveBack(ByteBuffer buffer) {
        IDLE.offer(buffer);
    }
}
