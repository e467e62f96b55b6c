package org.lampflow;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.task.Task;

class ArchitectureTest {
    private static final String ROOT = "root";
    /** Each may use only those before it. */
    private static final List<String> LAYERS = List.of("task", "linalg", "field", "plane", "latent", "profile",
            "estimate", "selection", "workflow", "stitch", "study", "io", ROOT, "imagej", "command", "cli");
    private static final JavaClasses PRODUCT =
            new ClassFileImporter().importUrl(Task.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void everyClassIsInALayer() {
        classes().should().resideInAnyPackage(packages(0, LAYERS.size())).check(PRODUCT);
    }

    @Test
    void layersUseOnlyEarlierLayers() {
        for (int end = 1; end < LAYERS.size(); end++) {
            noClasses().that().resideInAnyPackage(packages(0, end))
                    .should().dependOnClassesThat().resideInAnyPackage(packages(end, LAYERS.size())).check(PRODUCT);
        }
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("org.lampflow.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @ParameterizedTest
    @CsvSource({"org.bytedeco,linalg,linalg", "org.ejml,linalg,linalg", "net.imglib2,field,cli",
        "com.google.gson,io,cli", "us.hebi,io,cli", "io.jhdf,io,cli", "ij,imagej,cli", "org.scijava,command,cli",
        "picocli,cli,cli", "org.jtransforms,estimate,study", "org.apache.pdfbox,imagej,imagej"})
    void librariesStayInTheirLayers(String library, String first, String last) {
        noClasses().that().resideOutsideOfPackages(packages(LAYERS.indexOf(first), LAYERS.indexOf(last) + 1))
                .should().dependOnClassesThat().resideInAPackage(library + "..").check(PRODUCT);
    }

    private static String[] packages(int first, int end) {
        return LAYERS.subList(first, end).stream()
                .map(layer -> layer.equals(ROOT) ? "org.lampflow" : "org.lampflow." + layer + "..")
                .toArray(String[]::new);
    }
}
