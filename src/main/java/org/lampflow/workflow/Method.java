package org.lampflow.workflow;

/** How gaps are filled. */
public enum Method {
    /** Whichever of the others has the lowest held-out error. */
    AUTO,
    /** The paper's method: attention between pairs of patches. */
    LAMP,
    /** A blend of the estimators that validation says help. */
    JOINT,
    /** A fit of modes of the whole field. */
    GAPPY_POD,
    /** The time mean plus spatial interpolation of the fluctuations. */
    INTERPOLATE,
    /** The time mean. */
    MEAN;

    public static Method named(String key) {
        return EnumKeys.findConstant(values(), key, "method");
    }

    boolean isBlended() {
        return this == AUTO || this == JOINT;
    }

    /** Its name in macros and in the shell. */
    public String key() {
        return EnumKeys.formatKey(this);
    }
}
