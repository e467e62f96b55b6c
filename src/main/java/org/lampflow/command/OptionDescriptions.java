package org.lampflow.command;

import org.lampflow.field.Status;

/** The help of options that commands share without sharing a base class. */
final class OptionDescriptions {
    static final String PATCH = "The side of a square patch, in vectors. Auto chooses it on held-out data.";
    static final String MODES = "The POD modes that are kept for each patch. Auto chooses them from the data.";
    static final String OUTLIERS = "Auto replaces spurious vectors, and leaves a clean series as it is. Keep never "
            + "replaces one. Median and model replace all that fail the normalised median test, or that the model "
            + "finds unlikely.";
    static final String STATUS = "The file for the status of an .npy output: " + Status.LEGEND + ".";
    static final String QUANTITY = "A component such as u, or speed, vorticity, swirl (the swirling strength), "
            + "divergence, error (the error bar), status or power (the predictive power).";
    static final String MODE = "A frame, the time mean, or a frame less the mean.";

    private OptionDescriptions() {
    }
}
