/** Operations on the planes of one frame: gap depths, smoothing, harmonic interpolation and quantiles. */
package org.lampflow.plane;
