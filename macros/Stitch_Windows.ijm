// From three folders of vector files, each of one window of a flow, to whole fields with error bars.
// For your own data, set these paths and remove the lines that make the sample.
work = getDirectory("temp") + "lamp-windows/";
runs = work + "left; " + work + "middle; " + work + "right";

// Three windows, 56 vectors wide and 36 apart, from three separate stretches of the sample.
File.makeDirectory(work);
names = newArray("left", "middle", "right");
for (i = 0; i < 3; i++) {
    run("LAMP Open Sample", "frames=300 noise=0.002");
    makeRectangle(36 * i, 0, 56, 64);
    run("Crop");
    run("LAMP Export PIV...", "frames=" + (100 * i + 1) + "-" + (100 * i + 100) + " output=[" + work + names[i] + "]");
    close();
}

// These files share one origin. Add offsets=[0,0; 36,0; 72,0] for runs that each have their own.
run("LAMP Stitch...", "runs=[" + runs + "]");
error = parseFloat(call("org.lampflow.command.Results.get", "heldout_error"));
print("LAMP stitched " + getWidth() + " columns, with an expected error of " + d2s(100 * error, 2) + "% of the time mean's.");
if (call("org.lampflow.command.Results.get", "overlap_warnings") != "0")
    exit("The runs disagree where they overlap. See the Log.");
