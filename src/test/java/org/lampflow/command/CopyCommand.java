package org.lampflow.command;

import java.io.File;
import org.lampflow.command.host.Job;
import org.lampflow.command.host.Style;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Copies a masked series, so that what all commands share can be tested without their numerics. */
@Plugin(type = Command.class, label = "LAMP Copy...", description = "Copies.", headless = true, visible = false)
public final class CopyCommand extends MaskedCommand {
    @Parameter(persist = false, required = false, style = Style.SERIES + Style.SHELL_REQUIRED, label = "Output")
    private File output;

    @Parameter(persist = false, required = false, style = Style.AUTO, min = "1", label = "Size")
    private int size;

    @Parameter(persist = false, required = false, label = "Patch size")
    private double patchSize = 1;

    @Parameter(persist = false, required = false, label = "Note")
    private String note = "";

    @Parameter(persist = false, required = false, label = "Flag")
    private boolean flag;

    @Override
    protected void execute(Job job) {
        job.getOutputs().addSeries("copy", output, null).copy(readSeries(job), "Copying", job.getTask());
    }

    @Override
    public boolean isNumeric() {
        return false;
    }
}
