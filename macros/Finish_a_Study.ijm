// From a folder of vector files to a report, a figure, profiles, POD modes, a spectrum and a movie.
// For your own data, set these paths and scales, and remove the lines that make the sample.
work = getDirectory("temp") + "lamp-study/";
vectors = work + "vectors";
scales = " reflength=12 refspeed=0.1";

File.makeDirectory(work);
run("LAMP Open Sample", "frames=40 gaps=0.03 noise=0.001 output=[" + vectors + "]");
close();

// Files in pixels also need pixelsize and delay here.
run("LAMP Import PIV...", "input=[" + vectors + "]");
run("LAMP Repair...", "report=[" + work + "report.html]");
series = "input=[" + getTitle() + "]";

// The style carries the scales to the other plots.
run("LAMP Figure...", series + scales + " mode=mean streamlines output=[" + work + "mean.pdf] savestyle=[" + work
    + "style.json]");
styled = series + " style=[" + work + "style.json]";
run("LAMP Profiles...", styled + " x=24,48,72 quantities=u,uv output=[" + work + "profiles.pdf] table=[" + work
    + "profiles.csv]");
run("LAMP POD...", styled + " modes=4 draw=v output=[" + work + "pod.pdf] table=[" + work + "energies.csv]");
run("LAMP Spectrum...", styled + " probes=40,6 output=[" + work + "spectrum.pdf]");
run("LAMP Movie...", series + scales + " frames=1-10 arrows output=[" + work + "wake.avi]");
print("The results are in " + work);
