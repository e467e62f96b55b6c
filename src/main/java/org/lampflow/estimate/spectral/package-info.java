/** Conditioning under a stationary space-time spectrum, for time-resolved series. */
package org.lampflow.estimate.spectral;
