package org.lampflow.command.host;

import ij.ImagePlus;
import ij.WindowManager;
import java.util.Locale;
import org.scijava.Priority;
import org.scijava.module.Module;
import org.scijava.module.ModuleItem;
import org.scijava.module.process.AbstractPreprocessorPlugin;
import org.scijava.module.process.PreprocessorPlugin;
import org.scijava.plugin.Plugin;

/**
 * Gives the inputs that a caller of the CommandService left out their defaults, as in a macro. SciJava's own
 * preprocessors, which run later, would put the active image into v or w and open a dialog for the rest.
 */
@Plugin(type = PreprocessorPlugin.class, priority = Priority.EXTREMELY_HIGH)
public final class InputResolver extends AbstractPreprocessorPlugin {
    @Override
    public void process(Module module) {
        if (!(module.getDelegateObject() instanceof LampCommand command)) {
            return;
        }
        for (ModuleItem<?> input : module.getInfo().inputs()) {
            if (input.isRequired() && input.getValue(module) == null) {
                // SciJava would cancel the command, and return no result and no exception.
                if (input.getType() != ImagePlus.class) {
                    throw PreflightChecks.createMissingError("The input " + input.getName(),
                            command.getOption(input.getName().toLowerCase(Locale.ROOT)));
                }
                if (WindowManager.getCurrentImage() == null) {
                    throw Job.createNoImageError();
                }
                module.setInput(input.getName(), WindowManager.getCurrentImage());
            }
            module.resolveInput(input.getName());
        }
    }
}
