package org.lampflow.workflow;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.lampflow.task.LampException;

/** The names that users type for the constants of an enum. */
final class EnumKeys {
    private EnumKeys() {
    }

    static String formatKey(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static <E extends Enum<E>> E findConstant(E[] constants, String key, String noun) {
        return Arrays.stream(constants).filter(constant -> formatKey(constant).equalsIgnoreCase(key)).findFirst()
                .orElseThrow(() -> new LampException("There is no " + noun + " \"" + key + "\". Use one of "
                        + Arrays.stream(constants).map(EnumKeys::formatKey).collect(Collectors.joining(", ")) + "."));
    }
}
