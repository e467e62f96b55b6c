"""Times the paper's method and Repair against NumPy (lamp.py, clean.py), and compares peak memory and error.

The paper's jobs train on the chaotic wake, then fill its last frames from a quarter of the patches. Repair's
jobs clean that wake of noise, 2% outliers and 5% in holes. Times are
of whole processes, run in turn, and the median run is shown. Use an idle machine.
"""
import argparse
import os
import sys
import tempfile
from pathlib import Path

import numpy as np

from accuracy import Case
from flows import keep_patches, punch_holes, wake
from running import (ROOT, describe_machine, print_header, print_row, run_lamp, run_process, select_median,
                     select_names, time_macro)

JOBS = {"paper": (48, 250, 5250), "medium": (24, 60, 5250), "many-patches": (8, 12, 2000)}  # patch, modes, frames
REPAIR_JOBS = {"repair-small": (100, 2), "repair-large": (1000, 1)}  # frames, step between vectors
FIRST_TEST_FRAME = 5600
EVERY_CORE = {key: value for key, value in os.environ.items() if not key.startswith("OPENBLAS_")}


def compare_paper(name, directory, runs, share):
    size, modes, frames = JOBS[name]
    frames = round(frames * share)
    modes = min(modes, frames // 4)
    flow = wake("chaotic")
    truth = flow[FIRST_TEST_FRAME:][: round((len(flow) - FIRST_TEST_FRAME) * share)]
    patches = (flow.shape[2] // size) * (flow.shape[3] // size)
    seen = np.random.default_rng(0).choice(patches, patches // 4, replace=False)
    case = Case(truth, keep_patches(truth, size, seen), flow[:frames])
    train, gappy, ours, theirs = (directory / f"{file}.npy" for file in ("train", "gappy", "ours", "theirs"))
    model = directory / "flow.lamp"
    np.save(train, case.train)
    np.save(gappy, case.gappy)
    numpy_costs, own_costs = [], []
    for _ in range(runs):
        numpy_costs.append(run_process([sys.executable, ROOT / "benchmarks/lamp.py", train, gappy, theirs, size, modes],
                                       EVERY_CORE))
        own_costs.append(run_lamp("train", "--input", train, "--model", model, "--patch", size, "--modes", modes,
                                  "--outliers", "keep")
                         + run_lamp("reconstruct", "--model", model, "--input", gappy, "--output", ours,
                                    "--method", "lamp", "--noise", 0, "--outliers", "keep"))
    print_costs(f"{name}: patch {size}, {modes} modes, {frames} frames", numpy_costs, own_costs,
                case.error(np.load(ours)) / case.error(np.load(theirs)))


def compare_repair(name, directory, runs, share):
    frames, step = REPAIR_JOBS[name]
    rng = np.random.default_rng(1)
    truth = 4 * np.array(wake("chaotic")[::7, :, ::step, ::step][: round(frames * share)])
    spurious = rng.random(truth[:, :1].shape) < 0.02
    noisy = np.where(spurious, rng.uniform(-10, 10, truth.shape), rng.normal(truth, 0.1)).astype(np.float32)
    raw, ours, theirs = (directory / f"{file}.npy" for file in ("raw", "ours", "theirs"))
    np.save(raw, punch_holes(noisy, 4, 0.05, rng))
    numpy_costs, own_costs = [], []
    for _ in range(runs):
        numpy_costs.append(run_process([sys.executable, "-B", ROOT / "benchmarks/clean.py", raw, theirs], EVERY_CORE))
        own_costs.append(run_lamp("repair", "--input", raw, "--output", ours, "--uncertainty", directory / "sd.npy",
                                  "--denoise"))
    own_error, numpy_error = (np.mean((np.load(path) - truth) ** 2, dtype=float) for path in (ours, theirs))
    print_costs(f"{name}: {len(truth)} frames of {truth.shape[3]} x {truth.shape[2]}", numpy_costs, own_costs,
                own_error / numpy_error)
    if name == "repair-small":
        repair = f'run("LAMP Repair...", "input=[{raw}] denoise");'
        print_costs("The same, as the second Repair of a running ImageJ", numpy_costs,
                    [time_macro(repair, repair, directory) for _ in range(runs)])


def print_costs(job, numpy_costs, own_costs, error_ratio=None):
    numpy, own = select_median(numpy_costs), select_median(own_costs)
    print_row(job, numpy, own, f"{numpy.seconds / own.seconds:.2f}", f"{own.megabytes / numpy.megabytes:.2f}",
              "" if error_ratio is None else f"{error_ratio:.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=", ".join(JOBS | REPAIR_JOBS))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--share", type=float, default=1, help="use this share of the frames, for a quick look")
    options = parser.parse_args()
    names = select_names(parser, options.jobs, JOBS | REPAIR_JOBS)
    describe_machine()
    print_header("Job", f"NumPy {np.__version__}", "LAMP for Fiji", "Speed-up", "Memory ratio", "Error ratio")
    for name in names:
        with tempfile.TemporaryDirectory() as directory:
            compare = compare_paper if name in JOBS else compare_repair
            compare(name, Path(directory), options.runs, options.share)


if __name__ == "__main__":
    main()
