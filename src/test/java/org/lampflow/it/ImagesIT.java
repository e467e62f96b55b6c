package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lampflow.field.Grid;
import org.lampflow.field.VortexStreet;
import org.lampflow.imagej.tiff.TiffSource;

/** What only ImageJ's own commands and windows can show. */
class ImagesIT {
    @TempDir
    private Path directory;

    @Test
    void cropAndDuplicateKeepTheCoordinates() throws Exception {
        RealImageJ.install(directory).run("run('LAMP Open Sample', 'frames=3'); makeRectangle(10, 20, 40, 30);"
                + "run('Duplicate...', 'duplicate'); makeRectangle(5, 1, 20, 10); run('Crop');"
                + "saveAs('Tiff', '" + directory.resolve("part.tif") + "');");
        try (TiffSource part = new TiffSource(directory.resolve("part.tif"))) {
            assertEquals(new VortexStreet(1).layout().withGrid(new Grid(20, 10, -4.5, 10.5, 1, -1, "mm")),
                    part.layout());
        }
    }

    @Test
    void managerMasksInBatchModeAlsoWhenDrawnOnACameraImage() throws Exception {
        String share = "print('share ' + call('org.lampflow.command.Results.get', 'mask_share'));";
        String output = RealImageJ.install(directory).run("setBatchMode(true);"
                + "run('LAMP Open Sample', 'frames=3'); Stack.setPosition(1, 1, 2);"
                + "makeRectangle(64, 0, 32, 16); roiManager('add'); run('Select None');"
                + "run('LAMP Repair...', 'input=wake mask=manager');" + share
                + "roiManager('reset'); newImage('camera', '8-bit black', 512, 256, 1);"
                + "run('Properties...', 'unit=mm pixel_width=0.25 pixel_height=0.25 origin=80,128 invert');"
                + "makeRectangle(256, 0, 128, 128); roiManager('add');"
                + "run('LAMP Repair...', 'input=wake mask=manager');" + share + "print(getTitle());");
        assertTrue(output.contains("share 0.0625") && output.contains("share 0.125"), output);
        assertTrue(output.contains("wake filled-1"), output);
    }

    @Test
    void resultTooLargeForMemoryOpensFromAFile() throws Exception {
        RealImageJ.install(directory);
        String output = new RealImageJ(directory, List.of(Jvm.JAVA_25.getExecutable(), "-Xmx96m")).run(
                "run('LAMP Open Sample', 'frames=1200'); print('virtual ' + is('Virtual Stack') + ' ' + nSlices);");
        assertTrue(output.contains("virtual 1 3600") && output.contains("too much for memory"), output);
    }
}
