// Repairs every run in a folder. Run it again, and it skips the runs that are finished.
// For your own data, set these two paths and remove the lines that make the samples.
work = getDirectory("temp") + "lamp-example/";
runs = work + "runs/";
results = work + "runs-filled/";

File.makeDirectory(work);
File.makeDirectory(runs);
for (i = 1; i <= 2; i++) {
    run("LAMP Open Sample", "frames=40 gaps=0.1 noise=0.002 seed=" + i + " output=[" + runs + "run" + i + ".tif]");
    close();
}

// With model=[path/to/flow.lamp], each run is reconstructed with that model instead.
run("LAMP Batch...", "input=[" + runs + "] output=[" + results + "]");

// Where there is a display, the summary also opens as the table "LAMP Batch".
print(File.openAsString(results + "summary.csv"));

open(results + "summary.csv");
for (row = 0; row < Table.size; row++) {
    error = Table.get("heldout_error", row);
    print(Table.getString("run", row) + ": held-out error " + d2s(100 * error, 2) + "%");
}

open(results + "run1-filled.tif");
run("LAMP Show Flow...", "stacks=none");
