"""Prints how well the joint method reconstructs the chaotic wake from 7 windows of 16 x 16, by who placed them.

Error is the mean squared error outside the windows over that of the time mean, on frames that neither
training nor placement saw. "Expected" is what Place Sensors foretold for the whole field.
"""
import argparse
import tempfile
from pathlib import Path

import numpy as np

from flows import keep_patches, wake, wake_file
from running import print_header, print_row, run_lamp

SIZE, WINDOWS = 16, 7
TRAINING, TEST = 5250, 5600


def placed(model, rule):
    """The patches that a rule chooses, and the error that it expects."""
    windows = model.with_name(f"{rule}.csv")
    run_lamp("place", "--model", model, "--count", WINDOWS, "--rule", rule, "--output", windows)
    rows = np.genfromtxt(windows, delimiter=",", names=True)
    return (rows["y"] * wake("chaotic").shape[3] // SIZE + rows["x"]).astype(int) // SIZE, rows["expected_error"][-1]


def error(model, patches):
    flow = wake("chaotic")
    truth = np.array(flow[TEST:])
    gappy = keep_patches(truth, SIZE, patches)
    with tempfile.TemporaryDirectory(dir=model.parent) as directory:
        given, filled = Path(directory, "gappy.npy"), Path(directory, "filled.npy")
        np.save(given, gappy)
        run_lamp("reconstruct", "--model", model, "--input", given, "--output", filled, "--method", "joint")
        estimates = np.load(filled), flow[:TRAINING].mean(0, dtype=float).astype(np.float32)
    ours, time_mean = (np.mean((estimate - truth)[np.isnan(gappy)] ** 2, dtype=float) for estimate in estimates)
    return ours / time_mean


def random_layouts(count):
    rng = np.random.default_rng(0)
    patches = wake("chaotic")[0, 0].size // SIZE**2
    return [rng.choice(patches, WINDOWS, replace=False) for _ in range(count)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--layouts", type=int, default=5, help="random layouts; each costs a reconstruction")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        model = Path(directory, "chaotic.lamp")
        run_lamp("train", "--input", wake_file("chaotic"), "--frames", f"1-{TRAINING}", "--patch", SIZE, "--model",
                 model)
        print_header("Windows", "Error", "Expected")
        for rule in "greedy", "power", "persistent":
            patches, expected = placed(model, rule)
            print_row(rule, f"{error(model, patches):.3g}", f"{expected:.3g}")
        errors = [error(model, patches) for patches in random_layouts(options.layouts)]
        print_row(f"random, median of {len(errors)}",
                  f"{np.median(errors):.3g} ({min(errors):.3g} to {max(errors):.3g})", "")


if __name__ == "__main__":
    main()
