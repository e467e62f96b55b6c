/** Estimators for points without statistics of their own, which learn from other positions. */
package org.lampflow.estimate.unseen;
