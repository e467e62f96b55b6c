"""The two simulated wakes, a synthetic flow of any size, and the gaps that the benchmarks cut into them.

    python3 benchmarks/flows.py laminar|chaotic

prints the path of a wake. Wakes are kept in $LAMP_CACHE (default ~/.cache/lamp-reference) and are
simulated on first use, which needs gcc and takes about ten minutes for the chaotic one.
"""
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

CACHE = Path(os.environ.get("LAMP_CACHE", Path.home() / ".cache/lamp-reference"))
SNAPSHOTS = {"laminar": 400, "chaotic": 7000}
WAVES = 24
GAP = np.float32("nan")


def wake_file(kind):
    path = CACHE / f"{kind}.npy"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as directory:
            program, result = Path(directory, "wake"), Path(directory, path.name)
            source = Path(__file__).with_name("wake.c")
            subprocess.run(["gcc", "-O3", "-march=native", "-o", program, source, "-lm"], check=True)
            subprocess.run([program, kind, str(SNAPSHOTS[kind]), "1", result], check=True, stdout=sys.stderr)
            result.replace(path)
    return path


def wake(kind):
    """Shape (frame, component, y, x), mapped and not loaded."""
    return np.load(wake_file(kind), mmap_mode="r")


def keep_patches(series, size, chosen):
    """Hides all but the chosen patches, which count row by row."""
    rows, columns = series.shape[2] // size, series.shape[3] // size
    seen = np.isin(np.arange(rows * columns), chosen).reshape(rows, columns)
    return np.where(seen.repeat(size, 0).repeat(size, 1), series, GAP)


def punch_holes(series, side, share, rng):
    """Hides squares at new places in every frame until the share is reached."""
    frames, _, height, width = series.shape
    hidden = np.zeros((frames, height, width), bool)
    for frame in hidden:
        while frame.mean() < share:
            y, x = rng.integers(1 - side, height), rng.integers(1 - side, width)
            frame[max(y, 0) : y + side, max(x, 0) : x + side] = True
    return np.where(hidden[:, None], GAP, series)


def write_waves(path, frames, height, width, start=0, gaps=None):
    """Writes an .npy of any size, block by block: travelling waves without divergence, and noise.

    A "fixed" gap hides the middle ninth of every frame. "moving" gaps hide a fifth, at new places in each,
    and "sparse" ones a twentieth.
    """
    rng = np.random.default_rng(0)
    kx, ky = rng.normal(0, 0.12, (2, WAVES, 1, 1))
    y, x = np.mgrid[:height, :width]
    shapes = np.exp(1j * (kx * x + ky * y))[:, None] * np.stack([ky, -kx], 1)
    shapes = np.concatenate([shapes.real, shapes.imag]).reshape(2 * WAVES, -1).astype(np.float32)
    rates = rng.uniform(0.05, 1, WAVES)
    rng = np.random.default_rng(start + 1)
    block = max(1, 2**22 // shapes.shape[1])
    with open(path, "wb") as file:
        np.lib.format.write_array_header_1_0(
            file, {"descr": "<f4", "fortran_order": False, "shape": (frames, 2, height, width)})
        for first in range(0, frames, block):
            phases = np.outer(start + np.arange(first, min(frames, first + block)), rates)
            series = np.hstack([np.cos(phases), np.sin(phases)]).astype(np.float32) @ shapes
            series += 0.02 * rng.standard_normal(series.shape, np.float32)
            series = series.reshape(-1, 2, height, width)
            if gaps == "fixed":
                series[..., height // 3 : 2 * height // 3, width // 3 : 2 * width // 3] = GAP
            elif gaps == "moving":
                series = punch_holes(series, 8, 0.2, rng)
            elif gaps == "sparse":
                series = punch_holes(series, 8, 0.05, rng)
            series.astype("<f4", copy=False).tofile(file)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in SNAPSHOTS:
        sys.exit(__doc__)
    print(wake_file(sys.argv[1]))
