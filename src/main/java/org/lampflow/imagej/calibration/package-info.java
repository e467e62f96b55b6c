/** A series' layout, metadata and status, as ImageJ's calibration, Info text and last channel. */
package org.lampflow.imagej.calibration;
