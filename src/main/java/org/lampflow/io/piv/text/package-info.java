/** Text files: tables of one vector a row, Tecplot blocks, and matrices of one component. */
package org.lampflow.io.piv.text;
