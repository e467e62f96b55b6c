"""Measures Stitch: its error and error bars, its speed against NumPy, and the cost of ten times the frames.

Each run is one window of a separate stretch of a flow. The error is the mean square error outside the run's window, as
a fraction of that of the merged mean. The coverage is the fraction of those values within two standard deviations. The
worst pair is the worst of any one run in any one other window. Use an idle machine for the timings.
"""
import argparse
import os
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np

from flows import wake, write_waves
from running import ROOT, describe_machine, print_header, print_row, run_lamp, run_process, select_median, select_names

CASES = {  # wake, frames of a run, columns and rows of windows, overlap, whether frames are consecutive
    "laminar": ("laminar", 120, 3, 1, 0.4, True),
    "chaotic": ("chaotic", 1500, 3, 1, 0.4, True),
    "five-windows": ("chaotic", 1000, 5, 1, 0.4, True),
    "mosaic": ("chaotic", 1000, 2, 2, 0.4, True),
    "15%-overlap": ("chaotic", 1000, 3, 1, 0.15, True),
    "100-frames": ("chaotic", 100, 3, 1, 0.4, True),
    "unrelated": ("chaotic", 500, 3, 1, 0.4, False),
    "hard-row": ("chaotic", 100, 5, 1, 0.15, False),
    "hard-mosaic": ("chaotic", 100, 2, 2, 0.15, False),
    "short-row": ("chaotic", 100, 5, 1, 0.15, True),
}


def list_slices(size, count, overlap):
    width = size / (1 + (1 - overlap) * (count - 1))
    return [slice(round(i * (1 - overlap) * width), round((i * (1 - overlap) + 1) * width)) for i in range(count)]


def list_windows(shape, columns, rows, overlap):
    return [(..., y, x) for y in list_slices(shape[-2], rows, overlap)
            for x in list_slices(shape[-1], columns, overlap)]


def make_case(name, seed):
    """Returns each run's whole truth and its window. The wake has PIV's resolution, and noise of 2% of the inflow."""
    kind, length, columns, rows, overlap, is_consecutive = CASES[name]
    flow, count, rng = wake(kind), columns * rows, np.random.default_rng(seed)
    stride = min(2000, len(flow) // count)
    first = seed * 300 % (len(flow) - (count - 1) * stride - length + 1)
    frames = [first + i * stride + np.arange(length) if is_consecutive
              else i * stride + rng.choice(stride, length, replace=False) for i in range(count)]
    truths = [flow[indices, :, ::2, ::2] for indices in frames]
    truths = [truth + 0.02 * rng.standard_normal(truth.shape, np.float32) for truth in truths]
    return truths, list_windows(truths[0].shape, columns, rows, overlap)


def save_runs(directory, truths, windows, is_padded=False):
    paths = [directory / f"run{index}.npy" for index in range(len(windows))]
    for path, truth, window in zip(paths, truths, windows):
        padded = np.full_like(truth, np.nan)
        padded[window] = truth[window]
        np.save(path, padded if is_padded else truth[window])
    return paths


def run_stitch(directory, paths, *options):
    return run_lamp("stitch", "--input", *paths, "--output", directory / "full.npy", "--uncertainty", directory
                    / "sd.npy",
                *options)


def score_pairs(truths, windows, stitched, deviations):
    """Per run and other window, then over all: squared error, the mean's, values within 2 SD, values, variance."""
    is_inside = np.zeros((len(windows), *truths[0].shape[1:]), bool)
    for mask, window in zip(is_inside, windows):
        mask[window] = True
    mean = np.nanmean([np.where(mask, np.nanmean(truth, 0), np.nan) for mask, truth in zip(is_inside, truths)], 0)
    pairs, total, start = [], 0, 0
    for own, truth in zip(is_inside, truths):
        errors, sigmas = stitched[start : start + len(truth)] - truth, deviations[start : start + len(truth)]
        start += len(truth)
        is_scored = np.isfinite(errors + mean)
        sums = np.array([np.sum(term, 0, float, where=is_scored)
                         for term in (errors**2, (truth - mean) ** 2, np.abs(errors) <= 2 * sigmas, is_scored,
                                      sigmas**2)])
        pairs += [sums[:, other & ~own].sum(1) for other in is_inside if (other & ~own).any()]
        total = total + sums[:, ~own].sum(1)
    return np.array(pairs), total


def measure_accuracy(name, truths, windows, directory):
    offsets = ";".join(f"{x.start},{y.start}" for _, y, x in windows)
    output = run_stitch(directory, save_runs(directory, truths, windows), "--offsets", offsets).output
    pairs, total = score_pairs(truths, windows, np.load(directory / "full.npy"), np.load(directory / "sd.npy"))
    values = dict(line.split("=") for line in output.splitlines() if line.count("=") == 1)
    print_row(name, f"{total[0] / total[1]:.3g}", f"{float(values['heldout_error']):.3g}",
              f"{np.max(pairs[:, 0] / pairs[:, 1]):.3g}", f"{total[2] / total[3]:.1%}",
        f"{np.min(pairs[:, 2] / pairs[:, 3]):.1%}", f"{np.sqrt(total[4] / total[0]):.2f}", values["overlap_warnings"])


def measure_speed(directory, repeat_count):
    truths, windows = make_case("chaotic", 0)
    paths = save_runs(directory, truths, windows, is_padded=True)
    every_core = {key: value for key, value in os.environ.items() if not key.startswith("OPENBLAS_")}
    command = [sys.executable, ROOT / "benchmarks/stitch_numpy.py", directory / "numpy.npy", *paths]
    costs = [(run_process(command, every_core), run_stitch(directory, paths)) for _ in range(repeat_count)]
    print_header("Program", "Time and memory", "Error")
    for name, file, own_costs in zip(("NumPy", "LAMP"), ("numpy.npy", "full.npy"), zip(*costs)):
        total = score_pairs(truths, windows, np.load(directory / file), np.load(directory / "sd.npy"))[1]
        print_row(name, select_median(own_costs), f"{total[0] / total[1]:.3g}")


def measure_scaling(directory, repeat_count):
    print_header("Frames of a run", "Time and memory")
    paths = [directory / f"run{index}.npy" for index in range(3)]
    windows = list_windows((48, 96), 3, 1, 0.4)
    for length in (150, 1500, 15000):
        for index, (path, window) in enumerate(zip(paths, windows)):
            write_waves(directory / "whole.npy", length, 48, 96, index * length)
            np.save(path, np.load(directory / "whole.npy", mmap_mode="r")[window])
        offsets = ";".join(f"{x.start},0" for _, _, x in windows)
        print_row(length, select_median([run_stitch(directory, paths, "--offsets", offsets)
                                         for _ in range(repeat_count)]))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help="accuracy, speed or scaling; by default all")
    parser.add_argument("--cases", nargs="*", help="of the accuracy: " + ", ".join(CASES).replace("%", "%%"))
    parser.add_argument("--measured", nargs="+", default=[], metavar="SERIES.npy",
                        help="cuts up to three windows from separate stretches of each series, in place of the wakes")
    parser.add_argument("--seeds", nargs="+", type=int, default=[0])
    parser.add_argument("--runs", type=int, default=3, help="the repeats of each timing")
    options = parser.parse_args()
    parts = select_names(parser, options.parts, ["accuracy", "speed", "scaling"])
    warnings.filterwarnings("ignore", "Mean of empty slice")
    describe_machine()
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        if "accuracy" in parts:
            print_header("Case", "Error", "Reported", "Worst pair", "Coverage", "Worst pair's", "RMS of SD over error",
                         "Warnings")
            for path in options.measured:
                series = np.load(path).astype(np.float32)
                count = min(3, len(series) // 20)
                counts = (count, 1) if series.shape[3] >= series.shape[2] else (1, count)
                measure_accuracy(Path(path).stem, np.array_split(series, count),
                                 list_windows(series.shape, *counts, 0.4), directory)
            for case in [] if options.measured else select_names(parser, options.cases, CASES):
                for seed in options.seeds:
                    measure_accuracy(f"{case}, seed {seed}", *make_case(case, seed), directory)
        if "speed" in parts:
            measure_speed(directory, options.runs)
        if "scaling" in parts:
            measure_scaling(directory, options.runs)


if __name__ == "__main__":
    main()
