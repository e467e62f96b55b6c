package org.lampflow.command.host;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The values that the last command in ImageJ reported. They are static because a macro can call only static code. */
public final class LastRun {
    private static volatile Map<String, Object> values = Map.of();

    private LastRun() {
    }

    public static Map<String, Object> getValues() {
        return values;
    }

    static void setValues(Map<String, Object> reported) {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(reported));
    }
}
