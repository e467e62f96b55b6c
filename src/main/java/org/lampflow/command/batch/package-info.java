/** Runs Repair or Reconstruct on many runs, with manifests that let an interrupted batch resume. */
package org.lampflow.command.batch;
