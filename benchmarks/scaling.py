"""Checks that time follows the size of the job and that memory does not, with default settings.

  frames   ten times the frames may cost twelve times the time
  points   ten times the vectors in a frame may cost twelve times the time
  threads  a Repair of 1000 frames is 1.7 times as fast on two cores as on one
  heap     a Repair of 5000 frames of 256 x 256 runs in a heap of 2 GB
  huge     a 10 GB series trains and reconstructs in under 2 GB of resident memory

The first two run unless others are named. "heap" needs 9 GB of disk in --directory, and "huge" about 30 GB. The
exit status is 1 if a limit is passed.
"""
import argparse
import math
import os
import sys
import tempfile
from pathlib import Path

import numpy as np

from flows import write_waves
from running import LAMP, describe_machine, print_header, print_row, run_lamp, run_process, select_names

GROWTH = 10
LIMITS = {"frames": 12, "points": 12}
HUGE_SIDE = 512
HUGE_MEGABYTES = 2048
MIN_SPEED_UP = 1.7


def measure_costs(directory, frames, height, width, repair=True):
    full, gappy, model, filled = (directory / name for name in ("full.npy", "gappy.npy", "flow.lamp", "filled.npy"))
    write_waves(full, frames, height, width)
    costs = {"train": run_lamp("train", "--input", full, "--model", model)}
    full.unlink()
    write_waves(gappy, frames, height, width, start=frames, gaps="fixed")
    costs["reconstruct"] = run_lamp("reconstruct", "--model", model, "--input", gappy, "--output", filled)
    if repair:
        write_waves(gappy, frames, height, width, gaps="moving")
        costs["repair"] = run_lamp("repair", "--input", gappy, "--output", filled)
    return costs


def measure_growth(directory, check, small, base):
    frames, height, width = small
    large = (GROWTH * frames, height, width) if check == "frames" else (frames, round(height * 2.5), width * 4)
    grown = measure_costs(directory, *large)
    ratios = {command: grown[command].seconds / base[command].seconds for command in base}
    for command, ratio in ratios.items():
        print_row(command, " x ".join(map(str, large)), base[command], grown[command], f"{ratio:.1f}", LIMITS[check])
    return max(ratios.values()) <= LIMITS[check]


def measure_huge(directory, gigabytes):
    frames = math.ceil(gigabytes * 2**30 / (2 * HUGE_SIDE**2 * np.float32().itemsize))
    costs = measure_costs(directory, frames, HUGE_SIDE, HUGE_SIDE, repair=False)
    print_header("Command", f"{gigabytes:g} GB: {frames} frames of {HUGE_SIDE} x {HUGE_SIDE}", "Limit")
    for command, cost in costs.items():
        print_row(command, cost, f"{HUGE_MEGABYTES} MB")
    return all(cost.megabytes < HUGE_MEGABYTES for cost in costs.values())


def write_repair_input(directory, *size):
    """Returns the arguments of a Repair with denoising and error bars."""
    write_waves(directory / "gappy.npy", *size, gaps="sparse")
    return ["repair", "--input", directory / "gappy.npy", "--output", directory / "filled.npy",
            "--uncertainty", directory / "sd.npy", "--denoise"]


def compare_threads(directory):
    """Java's compiler and collector would use an idle second core, so the process is held to its cores."""
    arguments = write_repair_input(directory, 1000, 96, 192)
    run_lamp("--version")
    one, two = (run_process(["taskset", "-c", ",".join(map(str, sorted(os.sched_getaffinity(0))[:count])), LAMP,
                             *arguments])
                for count in (1, 2))
    speed_up = one.seconds / two.seconds
    print_header("Repair", "One core", "Two cores", "Speed-up", "Serial fraction")
    print_row("1000 x 96 x 192", one, two, f"{speed_up:.2f}", f"{2 / speed_up - 1:.0%}")
    return speed_up >= MIN_SPEED_UP


def repair_in_small_heap(directory):
    """A failure ends the benchmark."""
    print_header("Repair", "In a heap of 2 GB")
    print_row("5000 x 256 x 256", run_lamp(*write_repair_input(directory, 5000, 256, 256), LAMP_MEMORY="2g"))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checks", nargs="*", metavar="CHECK", default=list(LIMITS),
                        help="frames, points, threads, heap, huge")
    parser.add_argument("--base", type=int, nargs=3, default=[300, 48, 64], metavar=("FRAMES", "HEIGHT", "WIDTH"),
                        help="the series that is made ten times larger")
    parser.add_argument("--gigabytes", type=float, default=10, help="the size of the huge series")
    parser.add_argument("--directory", type=Path, help="where the series are written")
    options = parser.parse_args()
    checks = select_names(parser, options.checks, [*LIMITS, "threads", "heap", "huge"])
    growing = [check for check in checks if check in LIMITS]
    describe_machine()
    passed = []
    with tempfile.TemporaryDirectory(dir=options.directory) as name:
        if growing:
            base = measure_costs(Path(name), *options.base)
            print_header("Command", "Grown to (frames x height x width)", " x ".join(map(str, options.base)), "Grown",
                         "Time ratio", "Limit")
            passed += [measure_growth(Path(name), check, options.base, base) for check in growing]
        if "threads" in checks:
            passed.append(compare_threads(Path(name)))
        if "heap" in checks:
            repair_in_small_heap(Path(name))
        if "huge" in checks:
            passed.append(measure_huge(Path(name), options.gigabytes))
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
