// Scores the methods on a region of the sample, then maps the stresses of a gappy sample.
run("LAMP Open Sample", "frames=100 noise=0.001");
makeOval(60, 20, 24, 24);
run("LAMP Evaluate...", "methods=lamp,gappy-pod");
print("Best on the test frames: " + found("best") + ". The paper's method has "
    + d2s(100 * parseFloat(found("lamp_error")), 2) + "% of the time mean's error.");

// A series with gaps is repaired first. Give a filled one together with its error bars instead.
run("LAMP Open Sample", "frames=60 gaps=0.1 noise=0.001");
run("LAMP Statistics...", "method=gappy-pod");
print("v'v' is " + found("vv_filled") + " as filled, and " + found("vv_corrected") + " once corrected.");

function found(name) {
    return call("org.lampflow.command.Results.get", name);
}
