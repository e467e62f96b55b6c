"""Times POD here and in NumPy, and compares POD and Welch spectra with NumPy's and SciPy's on your own series.

The timed series has a power-law spectrum of travelling waves, plus noise. NumPy uses the method of snapshots in single
precision, on all cores, and asks LAPACK only for the leading eigenvectors. Times are of whole processes, run in turn,
and the median run is shown. Use an idle machine.
"""
import argparse
import os
import sys
import tempfile
from pathlib import Path

import numpy as np
import scipy.linalg
import scipy.signal

from running import describe_machine, print_header, print_row, run_lamp, run_process, select_median

WAVE_COUNT = 300
SEGMENT_LENGTH = 32


def decompose_snapshots(series, mode_count):
    """Returns the energies, the modes and the coefficients. It overwrites the series with its fluctuations."""
    snapshots = series.reshape(len(series), -1)
    snapshots -= snapshots.mean(0)
    count = len(snapshots)
    values, vectors = scipy.linalg.eigh(snapshots @ snapshots.T, subset_by_index=[count - mode_count, count - 1])
    values, vectors = values[::-1], np.ascontiguousarray(vectors[:, ::-1])
    return values / count, (vectors / np.sqrt(values)).T @ snapshots, vectors * np.sqrt(values)


def write_series(path, frame_count, size):
    random = np.random.default_rng(0)
    y, x = np.mgrid[:size, :size] * (2 * np.pi / size)
    waves = np.empty((WAVE_COUNT, 2, size, size), np.float32)
    for index in range(WAVE_COUNT):
        angle, wavenumber = random.uniform(0, 2 * np.pi), 1 + np.sqrt(index)
        wave = np.cos(wavenumber * (x * np.cos(angle) + y * np.sin(angle)) + random.uniform(0, 2 * np.pi))
        # In homogeneous turbulence, the energy of POD mode n falls as n to the power -11/9.
        waves[index] = (index + 1) ** (-11 / 18) * np.stack([-np.sin(angle) * wave, np.cos(angle) * wave])
    series = np.lib.format.open_memmap(path, "w+", np.float32, (frame_count, 2, size, size))
    for block in np.array_split(series, max(1, frame_count // 100)):
        block[:] = 5 + np.tensordot(random.standard_normal((len(block), WAVE_COUNT), np.float32), waves, 1)
        block += 0.1 * random.standard_normal(block.shape, np.float32)
    series.flush()


def run_pod(directory, series_path, mode_count, **variables):
    return run_lamp("pod", "--input", series_path, "--modes", mode_count, "--table", directory / "energies.csv",
                    "--basis", directory / "modes.npy", "--coefficients", directory / "coefficients.csv", **variables)


def measure_pod_errors(directory, energies, modes, coefficients):
    """The largest differences from the last run_pod: of each energy, and relative to each vector's largest element."""
    own_energies = np.loadtxt(directory / "energies.csv", delimiter=",", skiprows=1)[:, 1]
    own_modes = np.nan_to_num(np.load(directory / "modes.npy")).reshape(len(modes), -1)
    own_coefficients = np.loadtxt(directory / "coefficients.csv", delimiter=",", skiprows=1)[:, 2:]
    signs = np.sign((own_modes * modes).sum(1))
    return [f"{error.max():.1e}" for error in (
        abs(own_energies / energies - 1), abs(own_modes - signs[:, None] * modes).max(1) / abs(modes).max(1),
        abs(own_coefficients - signs * coefficients).max(0) / abs(coefficients).max(0))]


def time_pod(directory, options):
    path = directory / "series.npy"
    write_series(path, options.frames, options.size)
    every_core = {key: value for key, value in os.environ.items() if not key.startswith("OPENBLAS_")}
    print_header("Job", f"NumPy {np.__version__}", "LAMP for Fiji", "Speed-up", "Energies", "Modes", "Coefficients")
    for mode_count in options.modes:
        numpy_costs, own_costs = [], []
        for _ in range(options.runs):
            numpy_costs.append(run_process([sys.executable, __file__, "--numpy", path, directory / "numpy.npz",
                                    "--modes", mode_count], every_core))
            own_costs.append(run_pod(directory, path, mode_count, LAMP_MEMORY="600m"))
        numpy, own = select_median(numpy_costs), select_median(own_costs)
        print_row(f"{mode_count} modes of {options.frames} frames of {options.size} x {options.size}", numpy, own,
                  f"{numpy.seconds / own.seconds:.1f}",
                  *measure_pod_errors(directory, *np.load(directory / "numpy.npz").values()))


def compare_series(directory, path, mode_count):
    series = np.load(path)
    series = (series["series"] if path.suffix == ".npz" else series).astype(np.float32)
    np.save(directory / "series.npy", series)
    run_pod(directory, directory / "series.npy", mode_count)
    masked = np.ma.masked_invalid(series.astype(float))
    errors = measure_pod_errors(directory, *decompose_snapshots((masked - masked.mean(0)).filled(0), mode_count))
    # The probe is the complete point that varies most.
    y, x = np.unravel_index(np.nanargmax(series[:, 0].var(0)), series.shape[2:])
    run_lamp("spectrum", "--input", directory / "series.npy", "--probes", f"{x},{y}", "--interval", 0.001,
             "--segment", SEGMENT_LENGTH, "--table", directory / "spectrum.csv")
    own = np.loadtxt(directory / "spectrum.csv", delimiter=",", skiprows=1)[:, 6::2].T
    expected = scipy.signal.welch(series[:, :, y, x].T.astype(float), 1000, nperseg=SEGMENT_LENGTH)[1]
    print_row(path.name, *errors, f"{abs(own / expected - 1).max():.1e}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--measured", nargs="+", type=Path, metavar="SERIES.npy",
                        help="compare results, and time nothing")
    parser.add_argument("--modes", nargs="+", type=int, default=[4, 10])
    parser.add_argument("--frames", type=int, default=2000)
    parser.add_argument("--size", type=int, default=256)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--numpy", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.numpy:
        np.savez(options.numpy[1], *decompose_snapshots(np.load(options.numpy[0]), options.modes[0]))
        return
    describe_machine()
    with tempfile.TemporaryDirectory() as directory:
        if options.measured:
            print_header("Series", "POD energies", "Modes", "Coefficients", "Welch density")
            for path in options.measured:
                compare_series(Path(directory), path, max(options.modes))
        else:
            time_pod(Path(directory), options)


if __name__ == "__main__":
    main()
