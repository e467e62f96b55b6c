"""Reads the exports that ExportTest wrote to a directory with other programs, and compares them with NumPy's."""
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import xarray
from numpy.testing import assert_allclose, assert_array_equal
from scipy.io import loadmat
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOGeometry import vtkTecplotReader
from vtkmodules.vtkIOXML import vtkXMLImageDataReader

directory = Path(sys.argv[1])
values, deviations, status = (np.load(directory / f"flow{suffix}.npy") for suffix in ("", ".sd", ".status"))
x, y = -0.3 + 0.1 * np.arange(5), 0.7 - 0.35 * np.arange(3)
numbers, times = [11, 12, 16], [0.04, 0.044, 0.06]
assert set(status.ravel()) == set(range(6))

def check_netcdf(engine):
    with xarray.open_dataset(directory / "flow.nc", engine=engine) as dataset:
        for name, expected in dict(x=x, y=y, time=times, frame=numbers).items():
            assert_allclose(dataset[name], expected, atol=1e-12)
        assert dataset.u.dims == ("time", "y", "x")
        assert (dataset.x.units, dataset.v.units, dataset.v_sd.units, dataset.time.units) == ("µm", "m/s", "m/s", "s")
        assert_array_equal(dataset[["u", "v"]].to_array().transpose("time", ...), values)
        assert_array_equal(dataset.v_sd, deviations[:, 1])
        assert_array_equal(dataset.lamp_status, status)
        assert dataset.lamp_status.flag_meanings.split()[5] == "replaced"

def read_vtk(reader, path):
    reader.SetFileName(str(path))
    reader.Update()
    return reader.GetOutput()

def check_points(dataset, frame, names, fill_value):
    """Finds each vector by its coordinates, so that the order of the points does not matter."""
    points = np.array([dataset.GetPoint(i) for i in range(dataset.GetNumberOfPoints())])
    columns, rows = np.abs(points[:, :1] - x).argmin(1), np.abs(points[:, 1:2] - y).argmin(1)
    assert len(set(zip(rows, columns))) == 15
    assert_allclose(points[:, :2], np.column_stack([x[columns], y[rows]]), atol=1e-6)
    for name, expected in zip(names, (*values[frame], deviations[frame, 1], status[frame])):
        assert_array_equal(vtk_to_numpy(dataset.GetPointData().GetArray(name)),
                           np.nan_to_num(expected, nan=fill_value)[rows, columns])

for engine_name in ("netcdf4", "scipy"):
    check_netcdf(engine_name)

entries = ElementTree.parse(directory / "flow.pvd").findall("Collection/DataSet")
assert_allclose([float(entry.get("timestep")) for entry in entries], times)
for index, entry in enumerate(entries):
    image = read_vtk(vtkXMLImageDataReader(), directory / entry.get("file"))
    check_points(image, index, ("u", "v", "v_sd", "lamp_status"), np.nan)
    assert_array_equal(vtk_to_numpy(image.GetPointData().GetVectors())[:, 1],
                       vtk_to_numpy(image.GetPointData().GetArray("v")))
    assert image.GetFieldData().GetAbstractArray("length_unit").GetValue(0) == "µm"
    assert image.GetFieldData().GetArray("TimeValue").GetValue(0) == times[index]
    # VTK replaces the slash in a name.
    zone = read_vtk(vtkTecplotReader(), directory / f"flow_{numbers[index]:04}.dat").GetBlock(0)
    check_points(zone, index, ("u [m_s]", "v [m_s]", "v_sd [m_s]", "lamp_status"), 9.99e9)

mat = loadmat(directory / "flow.mat")
assert_allclose([mat["x"], mat["y"]], np.meshgrid(x, y), atol=1e-12)
assert_allclose([mat["t"][0], mat["frame"][0]], [times, numbers])
for key, array in dict(u=values[:, 0], v=values[:, 1], u_sd=deviations[:, 0], lamp_status=status).items():
    assert_array_equal(np.moveaxis(mat[key], -1, 0), array)
assert (mat["length_unit"][0], mat["velocity_unit"][0]) == ("µm", "m/s")
print("The exports agree.")
