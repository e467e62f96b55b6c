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

// Shift joins several regions. Here they mark what was measured, and all else is filled.
// With a display, they can also be given in the ROI Manager, as mask=manager.
selectImage(series);
makeRectangle(32, 16, 24, 32);
setKeyDown("shift");
makePolygon(84, 12, 112, 16, 108, 52, 88, 48);
run("LAMP Reconstruct...", "frames=181-200 model=[" + model + "] marks=measured");
print("Two windows: the held-out error is " + d2s(100 * parseFloat(found("heldout_error")), 2) + "% of the time mean's.");

function found(name) {
    return call("org.lampflow.command.Results.get", name);
}
