package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertEquals;

import bsh.Interpreter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ScriptIT {
    @Test
    void exampleOfTheJavaApiFillsItsWave() throws Exception {
        Interpreter beanShell = new Interpreter();
        beanShell.source("macros/Java_API.bsh");
        Files.delete(Path.of((String) beanShell.get("path")));
        assertEquals((Float) beanShell.get("measured"), (Float) beanShell.get("filled"), 0.01);
    }
}
