"""Writes session.mat with h5py: the tests' vortex as a PIVlab session in MAT version 7.3, with y up."""
import h5py
import numpy as np

row, column = np.mgrid[:4, :6]
types = np.ones((4, 6))
types.flat[8], types.flat[15] = 2, 0
x, y = 8 * (1.5 + 0.5 * column), 40 - 8 * (2 + 0.25 * (3 - row))
u, v = 0.25 * (row - 1.5) / 2, 0.5 * (column - 2.5) / -2
filtered = [x, y, u + 7, v + 7, np.ones((4, 6)), None, u, v, types]
raw = [x, y, u, v, types, None, None, None, None]


def store(group, name, value, kind="double", **options):
    dataset = group.create_dataset(name, data=value, **options)
    dataset.attrs["MATLAB_class"] = np.bytes_(kind)
    return dataset


with h5py.File("session.mat", "w", userblock_size=512) as file:
    refs = file.create_group("#refs#")
    empty = store(refs, "a", np.zeros(2, "u8"), "canonical empty")
    empty.attrs["MATLAB_empty"] = np.uint8(1)
    cells = [[empty.ref if array is None else
              store(refs, f"{i}_{j}", array.T, compression=None if i else "gzip").ref
              for j, array in enumerate(frame)] for i, frame in enumerate([filtered, raw])]
    store(file, "resultslist", np.array(cells, h5py.ref_dtype), "cell")
    for name, value in dict(calxy=[[0.125]], calu=[[2.]], calv=[[-2.]], size_of_the_image=[[40.], [60.]]).items():
        store(file, name, value)
with open("session.mat", "r+b") as file:
    file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")
