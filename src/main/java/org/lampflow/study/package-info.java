/** What the studies share: the split of a series in time, and the entries of a parameter sweep. */
package org.lampflow.study;
