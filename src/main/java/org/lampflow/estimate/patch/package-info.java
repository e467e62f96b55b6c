/** The local estimators: Gaussian models of overlapping patches, and the robust weights that they give each vector. */
package org.lampflow.estimate.patch;
