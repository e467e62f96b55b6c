/** The interfaces of learners and predictors, and their data. Each subpackage holds one family of estimators. */
package org.lampflow.estimate;
