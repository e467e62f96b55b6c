package org.lampflow.command;

import java.util.Locale;
import org.lampflow.command.host.LampCommand;
import org.lampflow.command.host.Style;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.io.piv.ImportOptions;
import org.lampflow.io.piv.vectors.UnitNames;
import org.scijava.plugin.Parameter;

/** A command whose input may be PIV files. Only Import's dialog shows these options; every macro and shell has them. */
public abstract class PivFilesCommand extends LampCommand {
    @Parameter(persist = false, required = false, style = Style.PIV + Style.ONCE, label = "File pattern",
            description = "The files of a PIV folder to read, such as B*.vc7. If left out, the largest numbered "
            + "series.")
    private String pattern = "";

    @Parameter(persist = false, required = false, style = Style.PIV + Style.ONCE, label = "y points",
            choices = {"auto", "up", "down"}, description = "Which way y points in the picture of PIV files. Auto "
            + "follows the file, or else the habit of the program that wrote it.")
    private String yAxis = "auto";

    @Parameter(persist = false, required = false, style = Style.PIV + Style.ONCE, label = "Interpolated vectors",
            choices = {"gap", "keep", "measured"}, description = "What the PIV program's own interpolated vectors "
            + "become: gaps, vectors that are marked as interpolated and that Repair fills anew, or measured ones.")
    private String interpolated = "gap";

    @Parameter(persist = false, required = false, style = Style.VALUES + Style.ONCE, label = "Zero means missing",
            description = "Makes a gap of each vector whose components are all exactly 0.")
    private boolean zeroMissing;

    @Parameter(persist = false, required = false, style = Style.VALUES + Style.MORE + Style.ONCE,
            label = "Velocity unit", description = "The unit of the values, such as m/s, in place of the input's own. "
            + "On a calibrated image, px/frame is converted to the image's unit of length.")
    private String velocityUnit = "";

    @Parameter(persist = false, required = false, style = Style.PIV + Style.MORE + Style.ONCE, label = "Variables",
            description = "The variables of a MAT, HDF5 or netCDF file, such as x:GridX,y:GridY,u:DispX,v:DispY. "
            + "Further roles are w, t, velocity, valid, mask, solid and axes.")
    private String variables = "";

    @Parameter(persist = false, required = false, style = Style.PIV + Style.MORE + Style.ONCE, label = "Columns",
            description = "Names for the columns of text files, such as x,y,u,v,-,mask, where - is ignored.")
    private String columns = "";

    @Parameter(persist = false, required = false, style = Style.PIV + Style.MORE + Style.ONCE, label = "Order files by",
            choices = {"name", "header"}, description = "Whether names, or the frame numbers or times in the headers, "
            + "put PIV files in order.")
    private String order = "name";

    @Override
    protected ImportOptions getImportOptions() {
        return ImportOptions.DEFAULT.withPattern(pattern).withVariables(variables).withColumns(columns)
                .withYAxis(ImportOptions.YAxis.valueOf(yAxis.toUpperCase(Locale.ROOT)))
                .withInterpolated(ImportOptions.Interpolated.valueOf(interpolated.toUpperCase(Locale.ROOT)))
                .withOrder(ImportOptions.Order.valueOf(order.toUpperCase(Locale.ROOT)));
    }

    /** Applies the options that hold for images too. */
    final Source applyValueOptions(Source series) {
        Source edited = zeroMissing ? Sources.markZerosAsGaps(series) : series;
        return velocityUnit.isBlank() ? edited : Sources.setUnit(edited, UnitNames.normalizeUnit(velocityUnit));
    }

    /** An option that would do nothing must not seem to have worked. */
    final boolean hasPivOptions() {
        return getOptions().stream().anyMatch(option -> option.hasStyle(Style.PIV) && !option.isDefault());
    }
}
