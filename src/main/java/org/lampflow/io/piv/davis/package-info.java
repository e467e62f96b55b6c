/** The binary vector files of LaVision's DaVis. */
package org.lampflow.io.piv.davis;
