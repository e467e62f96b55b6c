package org.lampflow.study.placement;

/** How windows are ranked. */
public enum PlacementRule {
    /** Each window is the one that lowers the expected error most, given those before it. */
    GREEDY,
    /** The paper's: the highest predictive power. */
    POWER,
    /** The paper's multi-fidelity rule: peaks of the predictive power that persist across numbers of modes. */
    PERSISTENT
}
