// From a folder of vector files with gaps to a folder of filled vectors with error bars.
// For your own data, set these two paths and remove the lines that make the sample.
work = getDirectory("temp") + "lamp-example/";
vectors = work + "vectors";
results = work + "vectors-filled";

File.makeDirectory(work);
run("LAMP Open Sample", "frames=60 gaps=0.15 noise=0.002 output=[" + vectors + "]");
close();

run("LAMP Import PIV...", "input=[" + vectors + "]");

// Repair opens the error bars, and then the filled series, which becomes the active image.
run("LAMP Repair...", " ");
method = call("org.lampflow.command.Results.get", "method");
error = parseFloat(call("org.lampflow.command.Results.get", "heldout_error"));
print("Filled by " + method + ", with a held-out error of " + d2s(100 * error, 2) + "% of the time mean's.");
if (!(error < 0.5))
    exit("The filled vectors are little better than the time mean, so they were not exported.");

errorBars = replace(getTitle(), "filled", "uncertainty");
run("LAMP Export PIV...", "uncertainty=[" + errorBars + "] output=[" + results + "]");
run("LAMP Show Flow...", "stacks=none");
