package org.lampflow.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.lampflow.command.host.CommandRegistry;
import org.lampflow.command.host.LampCommand;
import org.lampflow.command.host.Option;
import org.scijava.command.CommandInfo;
import org.scijava.module.ModuleItem;

class ReferenceTest {
    @Test
    void pageIsCurrent() throws IOException {
        if (Boolean.getBoolean("regenerate")) {
            ReferenceGenerator.main(new String[0]);
        }
        assertTrue(ReferenceGenerator.generatePage().equals(ReferenceGenerator.readPage()),
                ReferenceGenerator.PAGE + " is out of date. Run: mvn test -Dtest=ReferenceTest -Dregenerate");
    }

    @Test
    void declarationsKeepTheRulesThatFijiNeeds() throws IOException {
        List<String> menu = Files.readAllLines(Path.of("plugins.config"));
        for (LampCommand command : CommandRegistry.createAllCommands()) {
            CommandInfo info = new CommandInfo(command.getClass());
            String name = command.getLabel();
            assertTrue(info.isValid() && info.canRunHeadless() && !info.isVisible(), name + info.getProblems());
            assertTrue(info.getMenuPath().isEmpty(), name);
            assertEquals(!command.getShellName().equals("demo"),
                    menu.contains("Plugins>LAMP, \"" + name + "\", " + command.getClass().getName()), name);
            for (ModuleItem<?> input : info.inputs()) {
                assertFalse(input.isPersisted(), name + input.getName());
                assertFalse(input.getLabel().isEmpty() || input.getDescription().isEmpty(), name + input.getName());
            }
            List<String> keys = command.getOptions().stream().map(Option::getKey).toList();
            assertEquals(keys.size(), keys.stream().distinct().count(), name + keys);
        }
    }
}
