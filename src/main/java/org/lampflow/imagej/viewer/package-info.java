/** The viewer: an ImageJ image window that draws a series with the renderer of the figures. */
package org.lampflow.imagej.viewer;
