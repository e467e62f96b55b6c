/** Kernel ridge regression between patch latents, for a region that many frames lack together. */
package org.lampflow.estimate.kernel;
