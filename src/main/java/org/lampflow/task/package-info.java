/** Progress, cancelling, threads, memory checks, and the exception that a user can act on. */
package org.lampflow.task;
