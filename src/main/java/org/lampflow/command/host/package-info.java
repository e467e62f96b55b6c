/** Runs a command from the menu, a macro, SciJava or the shell: options, dialogs, recording and results. */
package org.lampflow.command.host;
