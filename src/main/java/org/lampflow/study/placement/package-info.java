/** Predictive power and sensor placement. */
package org.lampflow.study.placement;
