package org.lampflow.workflow;

/** What becomes of spurious vectors. Gross ones never reach an estimator, whatever is chosen here. */
public enum Outliers {
    /** Gross outliers are replaced. Unless they are very rare, all vectors are tested as for {@link #MODEL}. */
    AUTO,
    /** They stay in the result as they were measured. */
    KEEP,
    /** Those that fail the normalised median test are replaced. */
    MEDIAN,
    /** Those that lie far from what the model predicts from their surroundings are replaced. */
    MODEL;

    public static Outliers named(String key) {
        return EnumKeys.findConstant(values(), key, "outlier test");
    }

    /** Its name in macros and in the shell. */
    public String key() {
        return EnumKeys.formatKey(this);
    }
}
