/** Turns the result of a study into the tables, pictures, overlays and values that its command returns. */
package org.lampflow.command.report;
