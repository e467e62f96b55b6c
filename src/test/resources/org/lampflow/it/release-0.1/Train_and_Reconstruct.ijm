// Trains on the first part of a series, hides two regions in the rest, and fills them.
model = getDirectory("temp") + "lamp-example.lamp";

run("LAMP Open Sample", "frames=200");
series = getImageID();
run("LAMP Train...", "frames=1-160 model=[" + model + "]");
print("Patch size " + found("patch") + ", " + found("modes") + " modes.");

// The selection is the mask. It applies to every frame.
makeOval(56, 14, 34, 36);
run("LAMP Reconstruct...", "frames=181-200 model=[" + model + "]");
print("One region: " + found("filled") + " vectors filled by " + found("method") + ".");

// Several regions go in the ROI Manager. Here they mark what was measured, and all else is filled.
selectImage(series);
roiManager("reset");
makeRectangle(32, 16, 24, 32);
roiManager("add");
makePolygon(84, 12, 112, 16, 108, 52, 88, 48);
roiManager("add");
run("Select None");
run("LAMP Reconstruct...", "frames=181-200 model=[" + model + "] mask=manager marks=measured");
print("Two windows: the held-out error is " + d2s(100 * parseFloat(found("heldout_error")), 2) + "% of the time mean's.");

function found(name) {
    return call("org.lampflow.command.Results.get", name);
}
