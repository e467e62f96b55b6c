package org.lampflow.command.host;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.Plot;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.lampflow.field.Destination;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Sink;
import org.lampflow.imagej.ImageDestination;
import org.lampflow.imagej.tiff.TiffDestination;
import org.lampflow.imagej.view.Displays;
import org.lampflow.imagej.viewer.Viewer;
import org.lampflow.task.Memory;
import org.lampflow.task.Task;
import org.lampflow.task.Text;

/** The results that become images in ImageJ once the job has succeeded. */
final class ResultWindows {
    private final Task task;
    private final List<Supplier<ImagePlus>> pending = new ArrayList<>();
    private final List<ImagePlus> images = new ArrayList<>();
    private Consumer<ImagePlus> lastChange = image -> { };

    ResultWindows(Task task) {
        this.task = task;
    }

    void addResult(ImagePlus image) {
        pending.add(() -> image);
    }

    void beforeShowing(Consumer<ImagePlus> change) {
        lastChange = lastChange.andThen(change);
    }

    void addResult(Plot plot) {
        pending.add(plot::getImagePlus);
    }

    /** A series without a file. It goes to {@code directory} unless it fits in memory beside the job. */
    Destination createInMemory(String title, Supplier<SeriesMetadata> metadata, File directory) {
        PendingImage slot = new PendingImage(title);
        pending.add(slot);
        return (layout, frames) -> {
            if (fitsInMemory(layout, frames)) {
                ImageDestination image = new ImageDestination(title, metadata);
                slot.image = image::image;
                return image.open(layout, frames);
            }
            File file = findUnusedFile(directory, title);
            task.log(Text.format("\"%s\" takes %s, too much for memory, so it goes to %s.", title,
                    Text.bytes(ImageDestination.bytes(layout, frames)), file));
            TiffDestination tiff = new TiffDestination(file.toPath(), metadata);
            slot.image = () -> file.exists() ? tiff.openVirtual() : null;
            return tiff.open(layout, frames);
        };
    }

    /** A series that goes to a file. A TIFF opens as a virtual stack, and any other as a copy, if that fits. */
    Destination createAlongside(Destination onDisk, File file, Supplier<SeriesMetadata> metadata) {
        PendingImage slot = new PendingImage(file.getName());
        pending.add(slot);
        return (layout, frames) -> {
            if (onDisk instanceof TiffDestination) {
                slot.image = ((TiffDestination) onDisk)::openVirtual;
            } else if (fitsInMemory(layout, frames)) {
                ImageDestination image = new ImageDestination(file.getName(), metadata);
                slot.image = image::image;
                return combineSinks(image.open(layout, frames), onDisk.open(layout, frames));
            } else {
                task.log(file + " is too large to open here. A .tif result opens at any size.");
            }
            return onDisk.open(layout, frames);
        };
    }

    private static Sink combineSinks(Sink image, Sink file) {
        return new Sink() {
            @Override
            public void write(Frame frame) {
                image.write(frame);
                file.write(frame);
            }

            @Override
            public void commit() {
                file.commit();
                image.commit();
            }

            @Override
            public void close() {
                file.close();
            }
        };
    }

    private static boolean fitsInMemory(Layout layout, int frames) {
        return Memory.fits(3 * ImageDestination.bytes(layout, frames));
    }

    private static File findUnusedFile(File directory, String title) {
        String stem = title.replaceAll("[^\\w -]", "_");
        File file = new File(directory, stem + ".tif");
        for (int copy = 2; file.exists(); copy++) {
            file = new File(directory, stem + "-" + copy + ".tif");
        }
        return file;
    }

    List<ImagePlus> getImages() {
        return images;
    }

    /** Notes what was found in each image's Info, and shows the first image last, so that it is the active one. */
    void finishWindows(Map<String, Object> found, boolean show) {
        pending.stream().map(Supplier::get).filter(image -> image != null).forEach(images::add);
        images.forEach(lastChange);
        for (int i = images.size() - 1; i >= 0; i--) {
            ImagePlus image = images.get(i);
            if (image.getInfoProperty() != null) {
                StringBuilder info = new StringBuilder(image.getInfoProperty());
                found.forEach((name, value) -> info.append("LAMP found ").append(name).append(" = ").append(value)
                        .append('\n'));
                image.setProperty("Info", info.toString());
            }
            if (show && image.getPlot() != null) {
                image.getPlot().show();
            } else if (show) {
                image.setTitle(findUnusedTitle(image.getTitle()));
                Viewer.showResult(image, i == 0);
            }
            if (show && !IJ.isMacro()) {
                // ImageJ waits only in a macro. Otherwise the window manager may activate the windows in any order.
                image.waitTillActivated();
            }
        }
        if (show && !images.isEmpty() && images.getFirst().getWindow() != null) {
            WindowManager.setCurrentWindow(images.getFirst().getWindow());
        }
    }

    /** ImageJ's own search misses the images of batch mode, and a title given twice would name the older one. */
    private static String findUnusedTitle(String requested) {
        List<String> taken = Arrays.asList(WindowManager.getImageTitles());
        String stem = Job.removeExtension(requested);
        String title = requested;
        for (int copy = 1; taken.contains(title); copy++) {
            title = stem + "-" + copy + requested.substring(stem.length());
        }
        return title;
    }

    /** Keeps a series' index among the results until it has been written. */
    private static final class PendingImage implements Supplier<ImagePlus> {
        private final String title;
        private Supplier<ImagePlus> image = () -> null;

        PendingImage(String title) {
            this.title = title;
        }

        @Override
        public ImagePlus get() {
            ImagePlus written = image.get();
            if (written == null) {
                return null;
            }
            written.setTitle(title);
            return Displays.applyColours(written);
        }
    }
}
