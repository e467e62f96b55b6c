/** The classical methods: the time mean, harmonic interpolation and gappy POD. */
package org.lampflow.estimate.baseline;
