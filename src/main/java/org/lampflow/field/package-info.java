/** A series, its grid, units and status; masks; patches; and the sources and sinks that frames stream through. */
package org.lampflow.field;
