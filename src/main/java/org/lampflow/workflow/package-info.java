/** The jobs Train, Reconstruct and Repair, their settings, and the stages that they share. */
package org.lampflow.workflow;
