package org.lampflow.io.piv.arrays;

import java.nio.ByteBuffer;

/**
 * Replaces the MAT File Library's {@code UnsafeAccess} and {@code Unsafe9R} in the plugin jar, through relocations in
 * pom.xml. They call {@code sun.misc.Unsafe}, for which Java 25 prints a warning, and a plugin cannot set the JVM
 * option that suppresses it.
 */
public final class MflUnsafeAccess {
    private MflUnsafeAccess() {
    }

    /** Makes the library select its pure Java byte converter, as it does on Arm. */
    public static boolean isAvailable() {
        return false;
    }

    public static void invokeCleaner(ByteBuffer directBuffer) {
        // The garbage collector frees directBuffer.
    }
}
