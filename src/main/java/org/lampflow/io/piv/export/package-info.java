/** Writers of vector files. {@code ExportFormat} lists them. */
package org.lampflow.io.piv.export;
