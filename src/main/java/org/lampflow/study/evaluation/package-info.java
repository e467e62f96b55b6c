/** Scores the methods on held-out frames, and sweeps the patch size and the modes. */
package org.lampflow.study.evaluation;
