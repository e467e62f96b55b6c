/** Files: .npy arrays, the model file, CSV cells, and writing that leaves a whole file or none. */
package org.lampflow.io;
