/** The validation split, the selection and blending of learners, and the calibration of their variances. */
package org.lampflow.selection;
