/** Colour scales, overlays, figures, plots and tables. */
package org.lampflow.imagej.view;
