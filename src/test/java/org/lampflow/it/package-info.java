/** Tests of the packaged jar in real ImageJ. */
package org.lampflow.it;
