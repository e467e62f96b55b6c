/** The paper's method: attention between the latents of non-overlapping patches. */
package org.lampflow.estimate.attention;
