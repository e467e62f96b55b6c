/** LAMP for scripts: {@link org.lampflow.Lamp} trains, reconstructs, repairs, saves and loads on ImgLib2 images. */
package org.lampflow;
