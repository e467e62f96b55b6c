"""Times every command, with its peak memory: on a small and a large input, from the shell and from a macro,
on both back ends.

Settings are the defaults. A shell time is of the whole process. A macro time is of the run() call alone, on
an open image in a fresh ImageJ under Xvfb, and its memory is that of the whole ImageJ. Commands that do no
linear algebra are timed on one back end.
"""
import argparse
import re
import shutil
import sys
import tempfile
from pathlib import Path

from flows import write_waves
from running import describe_machine, print_header, print_row, run_lamp, select_names, time_macro

SIZES = {"small": (40, 16, 24), "large": (200, 48, 64)}  # frames, height, width
BACKENDS = {"openblas": "OpenBLAS", "ejml": "EJML"}
INTERFACES = ("shell", "macro")
PLAIN = ("sample", "import", "export", "show", "calibrate", "profiles", "figure", "movie")

# The menu name, the options, and the further options that the shell needs. @ is the working directory.
JOBS = {
    "demo": (None, "", "output=@out/demo.png"),
    "sample": ("LAMP Open Sample", "frames={frames}", "output=@out/wake.tif"),
    "import": ("LAMP Import PIV...", "input=@runs/vectors", "output=@out/imported.tif"),
    "export": ("LAMP Export PIV...", "input=@gappy.tif output=@out/vectors", ""),
    "show": ("LAMP Show Flow...", "input=@gappy.tif", "output=@out/flow.png speed=@out/s.tif vorticity=@out/w.tif"),
    "repair": ("LAMP Repair...", "input=@gappy.tif", "output=@out/filled.tif uncertainty=@out/sd.tif"),
    "train": ("LAMP Train...", "input=@full.tif model=@out/flow.lamp", ""),
    "reconstruct": ("LAMP Reconstruct...", "input=@masked.tif model=@flow.lamp",
                    "output=@out/filled.tif uncertainty=@out/sd.tif"),
    "batch": ("LAMP Batch...", "input=@runs output=@out/runs model=@flow.lamp", ""),
    "power": ("LAMP Predictive Power...", "model=@flow.lamp", "output=@out/power.tif"),
    "place": ("LAMP Place Sensors...", "model=@flow.lamp count=2", "output=@out/windows.csv"),
    "evaluate": ("LAMP Evaluate...", "input=@full.tif", "output=@out/scores.csv"),
    "tune": ("LAMP Tune...", "input=@full.tif", "output=@out/tuning.csv"),
    "statistics": ("LAMP Statistics...", "input=@gappy.tif", "output=@out/statistics.csv"),
    "calibrate": ("LAMP Calibrate...", "input=@full.tif flip=vertical", "output=@out/flipped.tif"),
    "profiles": ("LAMP Profiles...", "input=@full.tif x=5,10 output=@out/profiles.pdf", ""),
    "spectrum": ("LAMP Spectrum...", "input=@full.tif probes=8,8 interval=0.01 output=@out/spectrum.pdf", ""),
    "pod": ("LAMP POD...", "input=@full.tif output=@out/pod.pdf", ""),
    "figure": ("LAMP Figure...", "input=@full.tif output=@out/figure.pdf", ""),
    "movie": ("LAMP Movie...", "input=@full.tif output=@out/movie.avi", ""),
}
# They have benchmarks of their own.
UNTIMED = {"stitch", "viewer"}


def write_inputs(directory, size):
    frames = size[0]
    for name, start, gaps in (("full", 0, None), ("gappy", 0, "moving"), ("masked", frames, "fixed")):
        write_waves(directory / "waves.npy", *size, start, gaps)
        run_lamp("import", "--input", directory / "waves.npy", "--output", directory / f"{name}.tif")
    (directory / "runs").mkdir()
    run_lamp("export", "--input", directory / "masked.tif", "--output", directory / "runs/vectors")
    shutil.copy(directory / "masked.tif", directory / "runs")
    run_lamp("train", "--input", directory / "full.tif", "--model", directory / "flow.lamp")


def parse_options(text, directory, size):
    words = (word.split("=") for word in text.format(frames=size[0]).split())
    return {key: value.replace("@", f"{directory}/") for key, value in words}


def time_in_shell(name, directory, size, backend):
    options = parse_options(" ".join(JOBS[name][1:]), directory, size)
    words = [word for key, value in options.items() for word in (f"--{key}", value)]
    return run_lamp(name, *words, LAMP_JAVA_OPTIONS=f"-Dlamp.backend={backend}")


def time_in_macro(name, directory, size, backend):
    options = parse_options(JOBS[name][1], directory, size)
    opening = f'open("{options.pop("input")}");' if options.get("input", "").endswith(".tif") else ""
    words = " ".join(f"{key}=[{value}]" for key, value in options.items())
    return time_macro(opening, f'run("{JOBS[name][0]}", "{words} ");', directory, f"-Dlamp.backend={backend}")


def time_command(name, directory, size, interface, backend):
    if interface == "macro" and JOBS[name][0] is None:
        return ""
    with tempfile.TemporaryDirectory(dir=directory) as results:
        (directory / "out").unlink(missing_ok=True)
        (directory / "out").symlink_to(results)
        return (time_in_shell if interface == "shell" else time_in_macro)(name, directory, size, backend)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("commands", nargs="*", metavar="COMMAND", help=", ".join(JOBS))
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--backends", nargs="+", choices=BACKENDS, default=list(BACKENDS))
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=INTERFACES)
    parser.add_argument("--large", type=int, nargs=3, default=SIZES["large"], metavar=("FRAMES", "HEIGHT", "WIDTH"))
    options = parser.parse_args()
    names = select_names(parser, options.commands, JOBS)
    describe_machine()
    untimed = set(re.findall(r"^  ([a-z]+) ", run_lamp("--help").output, re.M)) - set(JOBS) - UNTIMED
    if untimed and not options.commands:
        sys.exit(f"JOBS has no entry for {', '.join(sorted(untimed))}.")
    columns = [(interface, backend) for interface in options.interfaces for backend in options.backends]
    for label in options.sizes:
        size = options.large if label == "large" else SIZES[label]
        with tempfile.TemporaryDirectory() as directory:
            write_inputs(Path(directory), size)
            print_header("{} frames of {} x {}".format(*size),
                         *(f"{interface}, {BACKENDS[backend]}" for interface, backend in columns))
            # The demo takes no input, so it has one size.
            for name in (name for name in names if name != "demo" or label == options.sizes[0]):
                print_row(name, *("" if name in PLAIN and backend != options.backends[0]
                                  else time_command(name, Path(directory), size, interface, backend)
                                  for interface, backend in columns))


if __name__ == "__main__":
    main()
