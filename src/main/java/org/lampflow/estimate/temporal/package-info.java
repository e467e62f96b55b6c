/** Kernel ridge regression of a lost frame on its nearest measured neighbours in time. */
package org.lampflow.estimate.temporal;
