/** Joins runs that saw overlapping windows of one flow at different times into whole instantaneous fields. */
package org.lampflow.stitch;
