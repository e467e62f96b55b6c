/**
 * The few dense operations that LAMP needs, in float and double, on OpenBLAS or else on EJML.
 *
 * <p>A back end only ever works on one block, on one thread. Large jobs are cut up above it, by their shape alone, so
 * they can be cancelled between blocks and give the same bits on any number of threads.
 */
package org.lampflow.linalg;
