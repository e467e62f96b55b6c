/** Selections, ROI files and mask images as masks on the grid of a series. */
package org.lampflow.imagej.roi;
