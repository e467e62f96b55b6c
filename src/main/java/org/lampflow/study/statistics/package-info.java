/** The mean flow and the Reynolds stresses, corrected for filling. */
package org.lampflow.study.statistics;
