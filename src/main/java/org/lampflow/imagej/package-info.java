/** ImageJ images and series files as sources and destinations. */
package org.lampflow.imagej;
