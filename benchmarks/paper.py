"""Draws the paper's figures 2 to 5 for the two simulated wakes, and prints the numbers that docs/paper.md quotes.

The wakes are this project's own simulations, and not the authors' data.
"""
import argparse
import csv
import tempfile
from pathlib import Path

import numpy as np

from flows import keep_patches, wake, wake_file
from lamp import Lamp
from running import ROOT, print_header, print_row, run_lamp, select_names

# The paper trains on 100 laminar frames and tests on the next 60.
LAMINAR_SPLIT = "--frames", "1-160", "--train", 62.5, "--guard", 0
CHAOTIC_TRAINING = "1-5250"


def read(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def print_losses(title, rows, column):
    """Patch sizes down, and modes across."""
    modes = list(dict.fromkeys(each["modes"] for each in rows))
    print_header(title, *(f"{count} modes" for count in modes))
    for size in dict.fromkeys(each["patch"] for each in rows):
        print_row(f"patch {size}", *(f"{float(each[column] or 'nan'):.3g}" for each in rows if each["patch"] == size))


def laminar(figures, scratch):
    """Figures 2 and 3."""
    run_lamp("tune", "--input", wake_file("laminar"), *LAMINAR_SPLIT, "--patch", "8,16,32,64", "--output",
             scratch / "laminar.csv", "--compression", figures / "paper-2.png", "--plot", figures / "paper-3.png")
    rows = read(scratch / "laminar.csv")
    print_losses("Compression loss", [each for each in rows if each["snr_db"] == "Infinity"], "compression_loss")
    for snr in dict.fromkeys(each["snr_db"] for each in rows):
        level = [each for each in rows if each["snr_db"] == snr]
        print_losses(f"{snr} dB, noise variance {float(level[0]['noise_variance']):.3g}", level, "prediction_loss")


def literal(figures, scratch):
    """Figure 3 at 30 dB by the paper's equations as they stand, which take no account of noise."""
    flow = wake("laminar")
    train, truth = np.array(flow[:100], float), np.array(flow[100:160], float)
    rng = np.random.default_rng(0)
    noisy = truth + rng.normal(0, np.sqrt(np.mean(truth**2) / 1000), truth.shape)
    layouts = [rng.choice(128, 13, replace=False) for _ in range(5)]
    rows = []
    for modes in 2, 4, 8, 16:
        model = Lamp(train, 16, modes)
        losses = [np.mean(((model.reconstruct(keep_patches(noisy, 16, seen)) - truth) / model.scale) ** 2)
                  for seen in layouts]
        rows.append({"patch": 16, "modes": modes, "loss": np.median(losses)})
    print_losses("30 dB, equations taken literally", rows, "loss")


def power(figures, scratch):
    """Figure 4."""
    run_lamp("train", "--input", wake_file("laminar"), "--frames", "1-100", "--patch", 16, "--modes", 8, "--model",
             scratch / "laminar.lamp")
    run_lamp("power", "--model", scratch / "laminar.lamp", "--patch", "8,16,32", "--modes", "2,4,8", "--output",
             scratch / "power.csv", "--picture", figures / "paper-4.png")
    maps = {}
    for each in read(scratch / "power.csv"):
        maps.setdefault((each["patch"], each["modes"]), []).append(float(each["power"]))
    print_losses("Range of the power", [{"patch": size, "modes": modes, "range": np.nanmax(values) - np.nanmin(values)}
                                        for (size, modes), values in maps.items()], "range")


def chaotic(figures, scratch):
    """Figure 5a."""
    run_lamp("tune", "--input", wake_file("chaotic"), "--patch", "24,32,48", "--modes", "8,16,32,64,125,250", "--snr",
             "inf", "--share", 0.25, "--placement", "power", "--output", scratch / "chaotic.csv", "--plot",
         figures / "paper-5a.png")
    rows = read(scratch / "chaotic.csv")
    print_losses("Chaotic wake", rows, "prediction_loss")
    print_losses("Share measured", [each for each in rows if each["modes"] == "250"], "measured_share")


def snapshot(figures, scratch):
    """Figure 5b: the paper's best model, with the two of its eight patches that have the highest power."""
    settings = "--input", wake_file("chaotic"), "--patch", 48, "--modes", 250
    run_lamp("train", *settings, "--frames", CHAOTIC_TRAINING, "--model", scratch / "chaotic.lamp")
    run_lamp("place", "--model", scratch / "chaotic.lamp", "--count", 2, "--rule", "power", "--output",
             scratch / "windows.csv")
    run_lamp("evaluate", *settings, "--mask", scratch / "windows.csv", "--methods", "lamp,gappy-pod", "--output",
             scratch / "methods.csv", "--picture", figures / "paper-5b.png")
    print_header("Method", "Relative error", "Loss")
    for each in read(scratch / "methods.csv"):
        print_row(each["method"], f"{float(each['relative error']):.3g}", f"{float(each['loss']):.3g}")


PARTS = {part.__name__: part for part in (laminar, literal, power, chaotic, snapshot)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--figures", type=Path, default=ROOT / "target/paper", help="the directory for the pictures")
    options = parser.parse_args()
    parts = select_names(parser, options.parts, PARTS)
    options.figures.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for name in parts:
            PARTS[name](options.figures, Path(scratch))
    print(f"\nThe figures are in {options.figures}.")


if __name__ == "__main__":
    main()
