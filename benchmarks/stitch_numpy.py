"""Stitching in NumPy at one fixed setting, without error bars: the reference that stitch.py times.

    python3 benchmarks/stitch_numpy.py OUTPUT.npy RUN.npy RUN.npy ...

The runs form a row, have one size, and are NaN outside their window.
"""
import sys

import numpy as np

LAG_COUNT = 5
RIDGE = 0.03


def compute_distances(a, b):
    unlagged = (a**2).sum(1)[:, None] + (b**2).sum(1) - 2 * a @ b.T
    return sum(0.7 ** abs(lag) * unlagged[np.ix_(*(np.clip(np.arange(n) + lag, 0, n - 1) for n in unlagged.shape))]
               for lag in range(-LAG_COUNT, LAG_COUNT + 1))


def stitch_runs(runs):
    """Extends each run's window by kernel ridge regression from the overlap, fitted on the neighbouring run."""
    mean = np.nanmean([run.mean(0) for run in runs], 0)
    observed = [(run - mean).reshape(len(run), -1) for run in runs]
    extended = [run.copy() for run in observed]
    for index, run in enumerate(extended):
        for donor in (observed[other] for other in sorted(range(len(runs)), key=lambda other: abs(other - index))[1:]):
            overlap, extension = np.isfinite(donor[0]) & np.isfinite(run[0]), np.isfinite(donor[0]) & np.isnan(run[0])
            distances = compute_distances(donor[:, overlap], donor[:, overlap])
            kernel = np.exp(-distances / distances.mean()) + RIDGE * np.eye(len(distances))
            run[:, extension] = (np.exp(-compute_distances(run[:, overlap], donor[:, overlap]) / distances.mean())
                                 @ np.linalg.solve(kernel, donor[:, extension]))
    return np.concatenate(extended).reshape(-1, *mean.shape) + mean


if __name__ == "__main__":
    np.save(sys.argv[1], stitch_runs([np.load(path) for path in sys.argv[2:]]))
