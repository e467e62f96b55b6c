package org.lampflow.task;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class MemoryTest {
    private static final long PEAK_BYTES = 100 * Memory.limit();

    private static String getRefusal(Runnable stage) {
        return assertThrows(LampException.class, () -> Memory.runStages(PEAK_BYTES, () -> {
            stage.run();
            return null;
        })).getMessage();
    }

    private static void assertNamesPeak(String message) {
        assertTrue(Long.parseLong(message.replaceAll(".*LAMP_MEMORY=(\\d+)m.*", "$1")) << 20 > PEAK_BYTES, message);
    }

    @Test
    void aRefusedStageNamesTheHeapOfTheWholeJob() {
        String message = getRefusal(() -> Memory.require(Memory.limit(), "Reading", "Crop the series"));
        assertTrue(message.startsWith("Reading needs"), message);
        assertNamesPeak(message);
    }

    @Test
    void runningOutOfMemoryNamesItToo() {
        assertNamesPeak(getRefusal(() -> {
            throw new OutOfMemoryError();
        }));
    }

    @Test
    void otherRefusalsAreUnchanged() {
        assertEquals("No frames.", getRefusal(() -> {
            throw new LampException("No frames.");
        }));
    }
}
