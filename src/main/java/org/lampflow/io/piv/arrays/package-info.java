/** Files of named arrays: MAT, HDF5, netCDF, .npy, .flo and VTK image data. */
package org.lampflow.io.piv.arrays;
