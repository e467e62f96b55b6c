package org.lampflow.command;

import java.nio.file.Path;
import java.util.Map;
import org.lampflow.command.host.CommandRegistry;
import org.lampflow.command.host.LampCommand;
import org.lampflow.task.Task;

/** Runs a command as the shell would. */
final class ShellRunner {
    private ShellRunner() {
    }

    /** The options are key=value with spaces between them, and @ stands for the directory. Returns what was found. */
    static Map<String, Object> runCommand(String name, String options, Path directory, Task task) {
        LampCommand command = CommandRegistry.createCommand(name);
        for (String word : options.split(" ")) {
            String[] pair = word.split("=", 2);
            command.getOption(pair[0]).setText(pair[1].replace("@", directory + "/"));
        }
        command.runInShell(task);
        return command.values();
    }
}
