// Finds good settings for a flow, maps its predictive power, places three cameras, and reconstructs from them alone.
model = getDirectory("temp") + "lamp-planning.lamp";

run("LAMP Open Sample", "frames=200 noise=0.002");
series = getImageID();
run("LAMP Tune...", "frames=1-160 patch=8,16 modes=2,4,8 snr=inf,20");
settings = "patch=" + found("patch") + " modes=" + found("modes");

selectImage(series);
run("LAMP Train...", "frames=1-160 model=[" + model + "] " + settings);
run("LAMP Predictive Power...", "model=[" + model + "]");
print("The most telling patch is at " + found("best_x") + ", " + found("best_y") + ".");

// No camera can see the part near the cylinder. The windows go to the overlay and the ROI Manager.
selectImage(series);
roiManager("reset");
makeRectangle(0, 0, 40, 64);
run("LAMP Place Sensors...", "model=[" + model + "] count=3 width=16 height=12 forbid=selection");
print("Expected error: " + d2s(100 * parseFloat(found("expected_error")), 1) + "% of the time mean's.");

// The windows know that they mark what was measured.
selectImage(series);
run("Select None");
run("LAMP Reconstruct...", "frames=181-200 model=[" + model + "] mask=manager");

function found(name) {
    return call("org.lampflow.command.Results.get", name);
}
