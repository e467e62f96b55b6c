package org.lampflow.imagej.tiff;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;

/** How a TIFF's planes divide into channels, slices and frames, as ImageJ, OME or tifffile describe it. */
final class TiffAxes {
    private int channels = 1;
    private int slices = 1;
    private int frames = 1;
    private boolean channelsLast;

    TiffAxes(Path path, String description, int planes) {
        String text = description == null ? "" : description;
        if (text.startsWith("ImageJ")) {
            channels = findNumber(text, "\nchannels=");
            slices = findNumber(text, "\nslices=");
            frames = findNumber(text, "\nframes=");
            channelsLast = text.contains("order=zct");
        } else if (text.contains("<OME")) {
            channels = findNumber(text, " SizeC=\"");
            slices = findNumber(text, " SizeZ=\"");
            frames = findNumber(text, " SizeT=\"");
            String order = find(text, "DimensionOrder=\"XY(\\w+)");
            channelsLast = order.indexOf('C') > order.indexOf(frames > 1 ? 'T' : 'Z');
        } else {
            readShape(path, text);
        }
        double described = (double) channels * slices * frames;
        if (described == 1 && findNumber(text, "\nimages=") <= planes) {
            frames = planes;
        } else if (described != planes || findNumber(text, "\nimages=") > planes) {
            throw new LampException(Text.format("%s holds %s, which is not what its header describes. It may be cut "
                    + "short or one of several files. Save it again as one stack.", path, Text.count(planes, "image")));
        }
    }

    int getChannelCount() {
        return channels;
    }

    int getSliceCount() {
        return slices;
    }

    int getFrameCount() {
        return frames;
    }

    /** The plane in the file, from 0. */
    int getPlaneIndex(int time, int channel) {
        return channelsLast ? channel * slices * frames + time : time * channels + channel;
    }

    /** An array that tifffile wrote is (frame, component, y, x), like an .npy, unless it names its axes. */
    private void readShape(Path path, String text) {
        List<Integer> shape = new ArrayList<>();
        for (Matcher size = Pattern.compile("\\d{1,9}").matcher(find(text, "\"shape\": *\\[([^]]*)")); size.find();) {
            shape.add(Integer.valueOf(size.group()));
        }
        String axes = find(text, "\"axes\": *\"(\\w+)");
        boolean componentsLast = shape.size() == 4 && shape.get(1) > 3 && shape.get(3) <= 3;
        if (axes.length() != shape.size() && shape.size() <= "TZCYX".length() && !componentsLast) {
            axes = new String[] {"", "X", "YX", "TYX", "TCYX", "TZCYX"}[shape.size()];
        }
        if (shape.size() > 2 && (axes.length() != shape.size() || !axes.endsWith("YX"))) {
            throw TiffPages.createFormatError(path, "its array of shape " + shape + " is not (frame, component, y, x)");
        }
        for (int axis = 0; axis < shape.size() - 2; axis++) {
            int size = shape.get(axis);
            if (axes.charAt(axis) == 'C') {
                channels = size;
            } else if (size > 1) {
                channelsLast = channels > 1;
                slices *= frames;
                frames = size;
            }
        }
    }

    private static int findNumber(String text, String key) {
        String digits = find(text, key + "(\\d{1,9})");
        return digits.isEmpty() ? 1 : Integer.parseInt(digits);
    }

    private static String find(String text, String pattern) {
        Matcher match = Pattern.compile(pattern).matcher(text);
        return match.find() ? match.group(1) : "";
    }
}
