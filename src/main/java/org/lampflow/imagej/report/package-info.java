/** The HTML report of a fill. */
package org.lampflow.imagej.report;
