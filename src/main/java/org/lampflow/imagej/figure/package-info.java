/** Draws fields and charts on a screen, or as SVG, PDF, PNG and movies. It needs no display. */
package org.lampflow.imagej.figure;
