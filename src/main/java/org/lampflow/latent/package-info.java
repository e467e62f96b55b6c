/** Scaled frames in memory, their patch-wise POD, and the latent series that a model keeps. */
package org.lampflow.latent;
