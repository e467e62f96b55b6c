"""Writes the TIFFs in this folder, as other programs store them. It needs tifffile and libtiff's tiffcp."""
import subprocess

import numpy as np
from tifffile import TiffWriter, imwrite

series = np.arange(3 * 2 * 5 * 6, dtype="float32").reshape(3, 2, 5, 6)
swapped = series.swapaxes(0, 1)
grey = {"photometric": "minisblack"}

imwrite("frames.tif", series, imagej=True, metadata={"axes": "TCYX"})
imwrite("slices.tif", series, imagej=True, byteorder=">")
imwrite("zip.tif", series, imagej=True, compression="zlib", rowsperstrip=2)
imwrite("shaped.tif", series, rowsperstrip=2)
imwrite("channels-first.tif", swapped, metadata={"axes": "CTYX"}, **grey)
imwrite("ome.tif", swapped, ome=True, metadata={"axes": "CTYX"}, **grey)
imwrite("int16.tif", series.astype("int16"), compression="zlib", predictor=True)
imwrite("uint8.tif", series.astype("uint8"), imagej=True)
imwrite("pages.tif", series.reshape(6, 5, 6), metadata=None)
imwrite("big.tif", series, bigtiff=True, byteorder=">")
with TiffWriter("scattered.tif") as file:
    for plane in series.reshape(6, 5, 6):
        file.write(plane, description="ImageJ=1.54p\nimages=6\nchannels=2\nframes=3\n", metadata=None)
for name, option in {"lzw": "lzw", "packbits": "packbits", "predictor": "zip:3"}.items():
    subprocess.run(["tiffcp", "-c", option, "frames.tif", f"{name}.tif"], check=True)

imwrite("float64.tif", series[0].astype("float64"))
imwrite("rgb.tif", np.zeros((5, 6, 3), "uint8"))
imwrite("components-last.tif", np.moveaxis(series, 1, -1))
imwrite("volume.tif", np.zeros((2, 2, 1, 5, 6), "float32"), imagej=True)
