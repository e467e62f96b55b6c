/** Quantities that are derived from a velocity field, its calibration, its spectra and its POD. */
package org.lampflow.study.analysis;
