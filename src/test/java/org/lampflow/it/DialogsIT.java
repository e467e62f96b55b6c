package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lampflow.command.host.CommandRegistry;
import org.lampflow.command.host.LampCommand;

class DialogsIT {
    @TempDir
    private Path directory;

    @Test
    void everyCommandRecordsALineThatReplaysToTheSameResult() throws Exception {
        Path odd = Files.createDirectory(directory.resolve("Ann's \"runs\" ]2"));
        List<String> arguments = new ArrayList<>(Arrays.asList(odd.toString()));
        for (LampCommand command : CommandRegistry.createAllCommands()) {
            if (!command.getShellName().equals("demo")) {
                StringBuilder steps = new StringBuilder(command.getLabel());
                Examples.of(command, odd).forEach((option, value) -> steps.append('|').append(option.getLabel())
                        .append('=').append(value));
                arguments.add(steps.toString());
            }
        }
        String output = RealImageJ.install(directory).drive(RecordingScenario.class, arguments.toArray(new String[0]));
        for (String steps : arguments.subList(1, arguments.size())) {
            assertTrue(output.contains("Replayed run(\"" + steps.split("\\|")[0]), output);
        }
    }

    @Test
    void dialogsRememberAndCorrectAndEscLeavesNothingBehind() throws Exception {
        String output = RealImageJ.install(directory).drive(CancellationScenario.class,
                Path.of("src/test/resources/org/lampflow/io/piv/reported/own-names.mat").toAbsolutePath().toString());
        assertTrue(output.contains("Stopped LAMP Repair..."), output);
    }
}
