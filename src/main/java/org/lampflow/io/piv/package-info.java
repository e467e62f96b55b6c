/** Opens a vector file or a directory as a series. {@code VectorReader} lists the formats. */
package org.lampflow.io.piv;
