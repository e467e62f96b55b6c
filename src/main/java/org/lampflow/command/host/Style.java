package org.lampflow.command.host;

/** Values for a {@code @Parameter}'s style. Join them with +, as in {@code style = Style.CSV + Style.MORE}. */
public final class Style {
    /** Kept out of the way, behind the dialog's More options button. */
    public static final String MORE = "more,";
    /** A number whose default is chosen from the data. The default is written "auto", and may be outside min. */
    public static final String AUTO = "auto,";
    /** True of one data set only, so the dialog does not remember it. Images, masks and outputs always are. */
    public static final String ONCE = "once,";
    /** Not in the dialog. */
    public static final String NO_DIALOG = "no-dialog,";
    /** Not in the shell. */
    public static final String NO_SHELL = "no-shell,";
    /** Optional in Fiji, where the result opens in a window, but required in the shell. */
    public static final String SHELL_REQUIRED = "shell-needs,";
    /** An optional image that is the active one unless another is named. A required image always is. */
    public static final String ACTIVE = "active,";
    /** A String that names a mask: see {@link Job#readRegion}. */
    public static final String MASK = "mask,";
    /** A String that is an open image's title or the path of an input. */
    public static final String PATH = "path,";
    /** A String that lists titles or paths of series, with semicolons between them. */
    public static final String RUNS = "runs,";
    /** An option for reading PIV files. Outside Import it is also {@link #MORE} and {@link #NO_DIALOG}. */
    public static final String PIV = "piv,";
    /** An option for reading the values of files and images. Outside Import it is also {@link #MORE}. */
    public static final String VALUES = "values,";
    /** A File that is a directory. */
    public static final String DIRECTORY = "directory,";
    /** A File that is a file or a directory. */
    public static final String FILE_OR_DIRECTORY = "both,";
    /** A File that is written. Before any work it is checked to be writable and to be no input or other output. */
    public static final String SAVE = "save,";
    public static final String SERIES = SAVE + "extensions:tif/tiff/npy,";
    /** Like {@link #SERIES}, and also the formats of Export. A directory gets a CSV file for each frame. */
    public static final String SERIES_OR_VECTORS = SAVE + FILE_OR_DIRECTORY
            + "extensions:tif/tiff/npy/mat/nc/csv/dat/txt/vti/pvd,";
    public static final String TIFF = SAVE + "extensions:tif/tiff,";
    public static final String NPY = SAVE + "extensions:npy,";
    public static final String CSV = SAVE + "extensions:csv,";
    public static final String PNG = SAVE + "extensions:png,";
    /** Windows as a table or as ROIs. */
    public static final String WINDOWS = SAVE + "extensions:csv/zip,";

    private Style() {
    }
}
