package org.lampflow.command.host;

import ij.ImagePlus;
import java.io.File;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.Collection;
import org.lampflow.io.piv.vectors.FileNames;
import org.scijava.Priority;
import org.scijava.convert.AbstractConverter;
import org.scijava.convert.Converter;
import org.scijava.plugin.Plugin;
import org.scijava.util.Types;

/**
 * Lets a caller of the CommandService give a path for an image input. SciJava's fallback turns a path that ImageJ
 * cannot open into an empty image and forgets it. This yields the same empty image, with the path attached.
 *
 * <p>Converters serve every plugin, so a String that may name a picture or an open image is left to the others.
 */
@Plugin(type = Converter.class, priority = Priority.VERY_LOW)
public final class SeriesPathConverter extends AbstractConverter<Object, ImagePlus> {
    private static final String PATH_PROPERTY = "lamp.path";
    private static final String VECTOR_EXTENSIONS = "npy|mat|nc|h5|hdf5|csv|dat|txt|vec|v3d|jvc|vc7|flo|vti|pvd";

    /** The path that an image stands for, or null. */
    static String findPath(ImagePlus image) {
        return (String) image.getProperty(PATH_PROPERTY);
    }

    @Override
    public boolean canConvert(Object source, Class<?> destination) {
        return destination == ImagePlus.class && (source instanceof File || source instanceof Path
                || source instanceof String text && isVectorPath(new File(text)));
    }

    @Override
    public boolean canConvert(Object source, Type destination) {
        return canConvert(source, Types.raw(destination));
    }

    /** False, so that SciJava offers no object to other plugins' image inputs on this converter's account. */
    @Override
    public boolean canConvert(Class<?> source, Class<?> destination) {
        return false;
    }

    @Override
    public void populateInputCandidates(Collection<Object> candidates) {
        // No open object is a path.
    }

    @Override
    public <T> T convert(Object source, Class<T> destination) {
        File file = new File(source.toString());
        if (file.isFile() && !isVectorPath(file)) {
            return destination.cast(new ImagePlus(file.getPath()));
        }
        ImagePlus placeholder = new ImagePlus();
        placeholder.setProperty(PATH_PROPERTY, file.getPath());
        return destination.cast(placeholder);
    }

    private static boolean isVectorPath(File file) {
        return file.isDirectory() || file.isFile() && FileNames.getExtension(file.toPath()).matches(VECTOR_EXTENSIONS);
    }

    @Override
    public Class<ImagePlus> getOutputType() {
        return ImagePlus.class;
    }

    @Override
    public Class<Object> getInputType() {
        return Object.class;
    }
}
