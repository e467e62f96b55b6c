package org.lampflow.command;

import ij.IJ;
import ij.gui.GenericDialog;
import ij.plugin.PlugIn;
import java.awt.Panel;
import java.awt.TextArea;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.lampflow.linalg.Linalg;
import org.lampflow.task.Text;
import org.lampflow.task.Version;

/** The version, the state of the installation and what to cite. It needs only ImageJ, so it runs when nothing does. */
public final class About implements PlugIn {
    private static final String OLDEST_IMAGEJ = "1.54p";
    /** The jars that Fiji has and plain ImageJ lacks, each with one of its classes. */
    private static final String[][] LIBRARIES = {
        {"scijava-common", "org/scijava/command/Command.class"},
        {"parsington", "org/scijava/parsington/ExpressionParser.class"},
        {"imglib2", "net/imglib2/RandomAccessibleInterval.class"},
    };

    @Override
    public void run(String argument) {
        List<String> lines = describeInstallation(About.class.getClassLoader());
        if (IJ.isMacro() || IJ.getInstance() == null) {
            lines.forEach(IJ::log);
            return;
        }
        TextArea text = new TextArea(String.join("\n", lines), lines.size() + 4, 76, TextArea.SCROLLBARS_VERTICAL_ONLY);
        text.setEditable(false);
        GenericDialog dialog = new GenericDialog("About LAMP");
        Panel panel = new Panel();
        panel.add(text);
        dialog.addPanel(panel);
        dialog.hideCancelButton();
        dialog.showDialog();
    }

    private static List<String> describeInstallation(ClassLoader loader) {
        List<String> lines = new ArrayList<>();
        lines.add("LAMP for Fiji " + Version.get());
        lines.add("Fills gaps in PIV velocity fields, removes noise and shows where to measure.");
        lines.add("");
        lines.add("Linear algebra: " + Linalg.describeBackend());
        lines.add(Text.format("ImageJ %s, Java %s, %s on %s, %s of memory", IJ.getVersion(),
                System.getProperty("java.version"), System.getProperty("os.name"), System.getProperty("os.arch"),
                Text.bytes(Runtime.getRuntime().maxMemory())));
        lines.add("");
        List<String> problems = findProblems(loader);
        lines.addAll(problems.isEmpty() ? List.of("The installation is complete.") : problems);
        lines.add("");
        lines.add("Please cite: B. Eze, L. Magri and A. Nóvoa, \"Latent attention on masked patches for flow "
                + "reconstruction\", arXiv:2603.02028 (2026).");
        return lines;
    }

    private static List<String> findProblems(ClassLoader loader) {
        List<String> problems = new ArrayList<>();
        String missing = Arrays.stream(LIBRARIES).filter(library -> loader.getResource(library[1]) == null)
                .map(library -> library[0]).collect(Collectors.joining(", "));
        if (!missing.isEmpty()) {
            problems.add("Missing: " + missing + ". LAMP's commands cannot run. Copy the jars folder of LAMP's "
                    + "standalone zip into ImageJ's folder, and restart.");
        }
        if (IJ.getVersion().compareTo(OLDEST_IMAGEJ) < 0) {
            problems.add("LAMP is made for ImageJ " + OLDEST_IMAGEJ + " or later. Update it from the Help menu.");
        }
        if (Linalg.hasFailedToLoad()) {
            problems.add("OpenBLAS is many times faster than EJML. To use it, unpack LAMP's zip for this platform into "
                    + "ImageJ's folder, remove other versions of javacpp and openblas from jars, and restart.");
        }
        try {
            if (Collections.list(loader.getResources("org/lampflow/task/version.properties")).stream()
                    .map(Object::toString).distinct().count() > 1) {
                problems.add("LAMP is installed more than once. Keep only the newest LAMP_ jar, and restart.");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return problems;
    }
}
