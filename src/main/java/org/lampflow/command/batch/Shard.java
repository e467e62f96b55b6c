package org.lampflow.command.batch;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.lampflow.task.LampException;

/** Part K of N of a batch: every Nth run, starting with the Kth. */
public final class Shard {
    private static final Pattern FORM = Pattern.compile("(\\d{1,9}) */ *(\\d{1,9})");

    private final int number;
    private final int count;

    /** Empty text is the whole batch. */
    public Shard(String text) {
        Matcher parts = FORM.matcher(text.trim().isEmpty() ? "1/1" : text.trim());
        number = parts.matches() ? Integer.parseInt(parts.group(1)) : 0;
        count = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
        if (number < 1 || number > count) {
            throw new LampException("Shard must be K/N with K from 1 to N, such as 2/8, not \"" + text + "\".");
        }
    }

    public <T> List<T> selectItems(List<T> all) {
        return IntStream.range(0, all.size()).filter(i -> i % count == number - 1).mapToObj(all::get).toList();
    }

    /** Each shard has a table of its own, so shards need no lock on a shared disk. */
    public String getSummaryName() {
        return count == 1 ? "summary.csv" : "summary-" + number + "-of-" + count + ".csv";
    }
}
