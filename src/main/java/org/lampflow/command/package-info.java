/**
 * One SciJava command per job. The package {@code host} runs each from the menu, a macro, SciJava and the shell.
 *
 * <h2>Adding a command</h2>
 *
 * <ol>
 * <li>Name the class after its shell name: {@code lamp power} is {@code PowerCommand}. Add its line to plugins.config.
 * <li>Annotate it {@code @Plugin(type = Command.class, label = "LAMP Predictive Power...", description = "One short
 * sentence.", headless = true, visible = false)}. The label is the menu name. With a menuPath, Fiji would replace the
 * strict macro handling by its own.
 * <li>Extend {@code LampCommand}; or {@link SeriesCommand}, which adds the options input, frames, v, w and inputstatus
 * behind {@code readSeries(job)}; or {@link MaskedCommand}, which also adds mask, marks, solid and perframe.
 * <li>Declare each option as a {@code @Parameter(persist = false)} field with a label and a description. The types
 * are ImagePlus, File, String, boolean, int, long and double. The field's name in lower case is the key, and its
 * initial value the default. A File or ImagePlus is required unless {@code required = false}. Min, max, choices and
 * the {@code Style}s are checked before the command runs. {@code ValueParser} reads lists of numbers from a String.
 * <li>Write {@code execute(Job)}, and {@code getDetails()} and {@code getExample()} for the help. Throw a
 * LampException for what the user can fix.
 * </ol>
 *
 * <h2>Inputs</h2>
 *
 * <p>Never read an ImagePlus field, which is null wherever a path stands for it. {@code Job.openSeries} gives its
 * data, and {@code Job.findImage} the open image, if there is one, to draw an overlay on. {@code Job.readRegion} reads
 * a further mask. {@code RoiFiles.window} makes ROIs that carry "measured", and {@code RoiFiles.writeZip} saves them.
 *
 * <h2>Results</h2>
 *
 * <p>{@code Outputs} takes series, tables ({@code view.Table}), pictures ({@code view.Figure} and
 * {@code ColourScale}), plots and single values, each with the File option that saves it, which may be null. The image
 * that is added first ends up as the active one.
 *
 * <pre>
 * protected void execute(Job job) {
 *     Source series = readSeries(job);
 *     job.getOutputs().addSeries(getTitle(job) + " copy", output, null).copy(series, "Copying", job.getTask());
 *     job.getOutputs().reportValue("frames", series.frames());
 * }
 * </pre>
 */
package org.lampflow.command;
