/** TIFF and BigTIFF series, read and written frame by frame without a display. */
package org.lampflow.imagej.tiff;
