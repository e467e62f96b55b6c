"""Writes the containers in this directory. It needs h5py, netCDF4 and SciPy.

Each holds u = 100 t^2 + 10 row + column and v = -u in 5 frames of 4 x 6, with x = 1 + 2 column and y = 9 - 3 row.
"""
import itertools

import h5py
import netCDF4
import numpy as np
from scipy.io import savemat

frame, row, column = np.mgrid[:5, :4, :6]
u = 100.0 * frame ** 2 + 10 * row + column
x, y, t = 1.0 + 2 * np.arange(6), 9.0 - 3 * np.arange(4), 20.0 * np.arange(5)
grid_x, grid_y = np.meshgrid(x, y)

with h5py.File("orders.h5", "w") as file:
    file["x"], file["y"] = x, y
    for order in map("".join, itertools.permutations("tyx")):
        stored = u.transpose(["tyx".index(axis) for axis in order])
        file[f"{order}/u"] = stored.astype(">f4")
        file.create_dataset(f"{order}/v", data=-stored, chunks=(3, 3, 3), compression="gzip", shuffle=True)
    file["stacked/first"], file["stacked/last"] = np.stack([u, -u], 1), np.stack([u, -u], -1)
    for name, values in dict(x=grid_x, y=grid_y, u=u.reshape(5, -1), v=-u.reshape(5, -1)).items():
        file[f"flat/{name}"] = values.ravel() if name in "xy" else values
    for name, values in dict(x=x[column], y=y[row], t=t[frame], u=u, v=-u).items():
        file[f"table/{name}"] = values.ravel()[::-1]
    file["table/t"].attrs["units"] = "ms"
    file["volume/u"], file["volume/v"], file["volume/z"] = u, -u, t

with h5py.File("latest.h5", "w", libver="latest", userblock_size=512) as file:
    file["x"], file["y"] = x, y
    for name, options in dict(single=dict(chunks=u.shape, compression="gzip"), fixed=dict(chunks=(2, 3, 4)),
                              larger=dict(chunks=(2, 3, 4), maxshape=(99, 40, 60), compression="gzip"),
                              first=dict(chunks=(1, 1, 1), maxshape=(None, 4, 30)),
                              last=dict(chunks=(2, 3, 4), maxshape=(5, 4, None), compression="gzip"),
                              tree=dict(chunks=(2, 3, 4), maxshape=(None, None, 6))).items():
        file.create_dataset(name, data=u, **options)
    for name, maxshape in dict(unwritten=None, growing=(None, 4, 6)).items():
        dataset = file.create_dataset(name, u.shape, "f4", chunks=(1, 4, 6), maxshape=maxshape)
        dataset[[0, 1, 4]] = u[[0, 1, 4]]

with h5py.File("groups.h5", "w") as file:
    file["grid/x"], file["grid/y"] = grid_x, grid_y
    for index in range(5):
        file[f"frames/{8 + index}/vel_x"], file[f"frames/{8 + index}/vel_y"] = u[index], -u[index]

for name, version in dict(cdf1="NETCDF3_CLASSIC", cdf2="NETCDF3_64BIT_OFFSET", cdf5="NETCDF3_64BIT_DATA",
                          netcdf4="NETCDF4").items():
    with netCDF4.Dataset(f"{name}.nc", "w", format=version) as file:
        for dimension, values, unit in (("time", t, "milliseconds since 2020-01-01"), ("x", x, "mm"), ("y", y, "mm")):
            file.createDimension(dimension, None if dimension == "time" else len(values))
            file.createVariable(dimension, "f8", dimension).units = unit
            file[dimension][:] = values
        for component, sign in (("u", 1), ("v", -1)):
            variable = file.createVariable(component, "i2", ("time", "x", "y"), fill_value=-1)
            variable.setncatts(dict(scale_factor=0.25, add_offset=sign * 7.125 - 0.125, units="m s-1"))
            variable[:] = np.ma.masked_where(u == 123, sign * u).transpose(0, 2, 1)

cells = np.empty((2, 5), object)
for index in range(5):
    cells[:, index] = [u[index], -u[index]]
savemat("cells.mat", dict(run=dict(X=x, Y=y, U=cells[0], V=cells[1])), do_compression=True)

with h5py.File("structs-7.3.mat", "w", userblock_size=512) as file:
    for name, arrays in dict(x=[grid_x] * 5, y=[grid_y] * 5, vx=u, vy=-u).items():
        references = [[file.create_dataset(f"#refs#/{name}{i}", data=array.T).ref] for i, array in enumerate(arrays)]
        file[f"data/{name}"] = np.array(references, h5py.ref_dtype)
with open("structs-7.3.mat", "r+b") as file:
    file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")
