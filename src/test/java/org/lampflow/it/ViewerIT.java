package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViewerIT {
    @Test
    void selectorSliderZoomAndRoisWork(@TempDir Path directory) throws Exception {
        String output = RealImageJ.install(directory).drive(ViewerScenario.class);
        assertTrue(output.contains("The viewer works.") && !output.contains("\tat "), output);
    }
}
