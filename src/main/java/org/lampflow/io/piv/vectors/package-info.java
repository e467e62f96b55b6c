/** What all readers share: the format interface, a frame as a list of points, flag codes, file names. */
package org.lampflow.io.piv.vectors;
