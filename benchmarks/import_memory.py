"""Imports a large series from HDF5 or MAT 7.3, and reports the time and the peak memory of the whole process.

It needs h5py, and free space for twice the series in the temporary directory. Java's heap is not limited.
"""
import argparse
import tempfile
from pathlib import Path

import h5py
import numpy as np

from running import describe_machine, print_header, print_row, run_lamp, select_names

HEIGHT, WIDTH = 256, 384
LAYOUTS = {
    "contiguous": {},
    "chunked": dict(chunks=(8, 64, 96), maxshape=(None, HEIGHT, WIDTH)),
    "mat": dict(chunks=(1, HEIGHT, WIDTH)),
}


def write_series(path, name, frame_count, base):
    """MATLAB reverses the axes, so the MAT file's frames are WIDTH rows of HEIGHT columns."""
    with h5py.File(path, "w", libver="latest", userblock_size=512) as file:
        for component, values in zip("uv", base):
            dataset = file.create_dataset(component, (frame_count, HEIGHT, WIDTH), "f4", **LAYOUTS[name])
            for start in range(0, frame_count, 64):
                offsets = np.arange(start, min(start + 64, frame_count), dtype="f4")
                dataset[start:start + len(offsets)] = values + offsets[:, None, None]
    if name == "mat":
        with open(path, "r+b") as file:
            file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")


def measure_import(name, gigabytes):
    base = np.random.default_rng(0).normal(size=(2, HEIGHT, WIDTH)).astype("f4")
    frame_count = int(gigabytes * 2**30 / base.nbytes)
    with tempfile.TemporaryDirectory() as scratch:
        source, output = Path(scratch, "series.h5"), Path(scratch, "series.npy")
        write_series(source, name, frame_count, base)
        cost = run_lamp("import", "--input", source, "--output", output)
        series = np.load(output, mmap_mode="r")
        for frame in (0, frame_count // 2, frame_count - 1):
            expected = base + np.float32(frame)
            np.testing.assert_array_equal(series[frame], expected.swapaxes(1, 2) if name == "mat" else expected)
        print_row(name, f"{frame_count} frames, {source.stat().st_size / 2**30:.1f} GB", cost)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("layouts", nargs="*", help=", ".join(LAYOUTS))
    parser.add_argument("--gigabytes", type=float, default=3)
    arguments = parser.parse_args()
    names = select_names(parser, arguments.layouts, LAYOUTS)
    describe_machine()
    print_header("Layout", "File", "Time, peak memory")
    for chosen in names:
        measure_import(chosen, arguments.gigabytes)
