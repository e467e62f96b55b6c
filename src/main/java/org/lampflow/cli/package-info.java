/** The commands from a shell. Options and help are made from the commands' own declarations. */
package org.lampflow.cli;
