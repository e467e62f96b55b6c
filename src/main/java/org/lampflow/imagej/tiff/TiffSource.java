package org.lampflow.imagej.tiff;

import ij.ImagePlus;
import ij.io.FileInfo;
import ij.io.FileOpener;
import ij.measure.Calibration;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.field.SeriesMetadata;
import org.lampflow.field.Source;
import org.lampflow.imagej.calibration.SeriesDescription;
import org.lampflow.imagej.calibration.StatusChannel;

/** A TIFF stack or hyperstack, read without loading it and without a display. */
public final class TiffSource implements Source {
    private final Path path;
    private final TiffPlanes planes;
    private final TiffAxes axes;
    private final OmeDescription ome;
    private final float[] table;
    private final Layout layout;
    private final SeriesDescription description;
    private final String info;

    public TiffSource(Path path) {
        this.path = path;
        planes = new TiffPlanes(path);
        try {
            FileInfo first = planes.getFirstPage();
            Grid size = Grid.uncalibrated(first.width, first.height);
            axes = new TiffAxes(path, first.description, planes.getPlaneCount());
            ome = OmeDescription.parseXml(path, first.description);
            Calibration calibration = ome.applyTo(decodeCalibration(first));
            table = calibration.getCTable();
            ImagePlus image = DescribedStack.createImage(path.toString(), size.width(), size.height(),
                    planes.getPlaneCount(),
                    this::getLabel);
            image.setDimensions(axes.getChannelCount(), axes.getSliceCount(), axes.getFrameCount());
            image.setCalibration(calibration);
            image.getCalibration().setValueUnit(calibration.getValueUnit());
            info = first.info == null ? "" : first.info;
            image.setProperty("Info", info);
            description = SeriesDescription.describeImage(image, (frame, channel) -> {
                float[] values = new float[size.points()];
                planes.read(axes.getPlaneIndex(frame, channel), 0, values.length, table, values, 0);
                return values;
            });
            layout = description.layout();
        } catch (RuntimeException e) {
            planes.close();
            throw e;
        }
    }

    /** ImageJ decodes a calibration only while it opens an image, so it is given a single pixel to open. */
    private static Calibration decodeCalibration(FileInfo first) {
        FileInfo pixel = new FileInfo();
        pixel.width = 1;
        pixel.height = 1;
        pixel.fileType = first.fileType;
        pixel.inputStream = new ByteArrayInputStream(new byte[Float.BYTES]);
        pixel.description = first.description;
        pixel.pixelWidth = first.pixelWidth;
        pixel.pixelHeight = first.pixelHeight;
        pixel.unit = first.unit;
        return new FileOpener(pixel).open(false).getLocalCalibration();
    }

    private String getLabel(int index) {
        String[] labels = planes.getFirstPage().sliceLabels;
        int plane = axes.getPlaneIndex(index / axes.getChannelCount(), index % axes.getChannelCount());
        return labels == null || plane >= labels.length ? ome.getChannelName(index % axes.getChannelCount())
                : labels[plane];
    }

    /** The text that Image > Show Info lists, with the record of how a result was made. */
    public String info() {
        return info;
    }

    public SeriesDescription getDescription() {
        return description;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public int frames() {
        return description.frameCount();
    }

    @Override
    public SeriesMetadata getMetadata() {
        return description.metadata();
    }

    @Override
    public boolean startsRun(int frame) {
        return getMetadata().timeline().startsRun(frame);
    }

    @Override
    public void read(int frame, Frame into) {
        readRows(frame, 0, layout.height(), into);
    }

    @Override
    public void readRows(int frame, int first, int end, Frame into) {
        int start = first * layout.width();
        int stop = end * layout.width();
        if (description.hasStatus()) {
            readStatus(frame, start, stop, into);
        }
        for (int c = 0; c < layout.components(); c++) {
            planes.read(axes.getPlaneIndex(frame, c), start, stop, table, into.values, c * layout.points() + start);
        }
        if (!description.hasStatus()) {
            into.deriveStatus(start, stop);
        } else if (!getMetadata().hasIndependentComponents()) {
            into.reconcile(start, stop);
        }
    }

    /** The codes pass through the frame's values, which are read afterwards. */
    private void readStatus(int frame, int start, int stop, Frame into) {
        planes.read(axes.getPlaneIndex(frame, layout.components()), start, stop, null, into.values, start);
        StatusChannel.decode(into.values, start, stop, into.status, path, frame);
    }

    @Override
    public boolean readsRowsCheaply() {
        return planes.arePlainFloats();
    }

    @Override
    public void close() {
        planes.close();
    }
}
