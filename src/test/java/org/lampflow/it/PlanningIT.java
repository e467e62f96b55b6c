package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanningIT {
    /** The second run of each command finds the first one's result as the active image. */
    @Test
    void rerunsReplaceTheirOwnWindowsAndOverlay(@TempDir Path directory) throws Exception {
        String output = RealImageJ.install(directory).run(String.join("\n",
                "run('LAMP Open Sample', 'frames=40');",
                "series = getImageID();",
                "run('LAMP Train...', 'model=wake.lamp patch=16 modes=4');",
                "makeOval(1, 1, 5, 5);",
                "Roi.setName('mine');",
                "roiManager('add');",
                "run('LAMP Predictive Power...', 'model=wake.lamp');",
                "run('LAMP Place Sensors...', 'model=wake.lamp count=5');",
                "selectImage(series);",
                "before = Overlay.size;",
                "run('LAMP Predictive Power...', 'model=wake.lamp');",
                "run('LAMP Place Sensors...', 'model=wake.lamp count=2');",
                "selectImage(series);",
                "print('Overlay items gone: ' + (before - Overlay.size));",
                "print('ROIs: ' + roiManager('count'), RoiManager.getName(0), RoiManager.getName(2));"));
        assertTrue(output.contains("Overlay items gone: 12"), output);
        assertTrue(output.contains("ROIs: 3 mine window 2"), output);
    }
}
