package org.lampflow.imagej.figure;

import ij.ImagePlus;
import ij.VirtualStack;
import ij.plugin.filter.AVI_Writer;
import ij.process.ColorProcessor;
import ij.process.ImageProcessor;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.lampflow.io.AtomicFile;
import org.lampflow.io.piv.vectors.FileNames;
import org.lampflow.task.Task;

/** Writes frames of one size and of TYPE_INT_RGB as Motion JPEG in AVI, or as a GIF that loops. */
public record MovieWriter(int frameCount, double frameRate, IntFunction<BufferedImage> renderer) {
    private static final int JPEG_QUALITY = 92;
    /** Encoding takes one thread, so more frames at once would cost memory and gain little. */
    private static final int MAX_BATCH_SIZE = 4;
    /** In hundredths of a second. Browsers slow a shorter delay down. */
    private static final int MIN_GIF_DELAY = 2;

    /** Calls {@code renderer} from several threads, and holds only the frames of one batch. */
    public void writeFile(Path path, Task task) {
        int batchSize = Math.min(MAX_BATCH_SIZE, task.threads());
        Map<Integer, List<BufferedImage>> lastBatch = new HashMap<>();
        MovieWriter batched = new MovieWriter(frameCount, frameRate, index -> {
            lastBatch.keySet().retainAll(List.of(index - index % batchSize));
            return lastBatch.computeIfAbsent(index - index % batchSize, first -> task.map(
                    Math.min(batchSize, frameCount - first), i -> renderer.apply(first + i))).get(index % batchSize);
        });
        AtomicFile.write(path, FileNames.getExtension(path).equals("gif") ? batched::writeGif : batched::writeAvi);
    }

    /** A virtual stack of the frames. */
    private ImagePlus createImage() {
        BufferedImage first = renderer.apply(0);
        ImagePlus image = new ImagePlus("", new VirtualStack(first.getWidth(), first.getHeight(), frameCount,
                "RGB") {
            @Override
            public ImageProcessor getProcessor(int number) {
                // ColorProcessor's constructor from an Image converts pixel by pixel, which is slower than rendering.
                Raster raster = (number == 1 ? first : renderer.apply(number - 1)).getRaster();
                return new ColorProcessor(getWidth(), getHeight(),
                        (int[]) raster.getDataElements(0, 0, getWidth(), getHeight(), null));
            }
        });
        image.setIgnoreGlobalCalibration(true);
        image.getCalibration().fps = frameRate;
        return image;
    }

    /** ImageJ's writer takes only a path. */
    private void writeAvi(OutputStream output) throws IOException {
        Path temporary = Files.createTempFile("lamp", ".avi");
        try {
            new AVI_Writer().writeImage(createImage(), temporary.toString(), AVI_Writer.JPEG_COMPRESSION, JPEG_QUALITY);
            Files.copy(temporary, output);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    private void writeGif(OutputStream output) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(output)) {
            writer.setOutput(stream);
            writer.prepareWriteSequence(null);
            for (int index = 0; index < frameCount; index++) {
                BufferedImage frame = renderer.apply(index);
                IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(frame), null);
                Rasters.mergeMetadata(metadata, Rasters.createNode("GraphicControlExtension", "disposalMethod", "none",
                        "userInputFlag", "FALSE", "transparentColorFlag", "FALSE", "transparentColorIndex", "0",
                        "delayTime", Long.toString(Math.max(MIN_GIF_DELAY, Math.round(100 / frameRate)))));
                if (index == 0) {
                    Rasters.mergeMetadata(metadata, createLoopExtension());
                }
                writer.writeToSequence(new IIOImage(frame, null, metadata), null);
                stream.flush();
            }
            writer.endWriteSequence();
        } finally {
            writer.dispose();
        }
    }

    private static IIOMetadataNode createLoopExtension() {
        IIOMetadataNode loop = Rasters.createNode("ApplicationExtension", "applicationID", "NETSCAPE",
                "authenticationCode", "2.0");
        // Sub-block 1, with a repeat count of 0, which is for ever.
        loop.setUserObject(new byte[] {1, 0, 0});
        IIOMetadataNode extensions = Rasters.createNode("ApplicationExtensions");
        extensions.appendChild(loop);
        return extensions;
    }
}
