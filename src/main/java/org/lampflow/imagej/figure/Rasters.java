package org.lampflow.imagej.figure;

import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Encodes and enlarges images. */
public final class Rasters {
    private static final double METRES_PER_INCH = 0.0254;
    private static final int MIN_EMBEDDED_SIZE = 1000;

    private Rasters() {
    }

    /** The file states its resolution unless {@code dpi} is 0. */
    public static byte[] encodePng(BufferedImage image, double dpi) {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        // ImageIO's own cache would be a temporary file.
        try (ImageOutputStream output = new MemoryCacheImageOutputStream(bytes)) {
            IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
            if (dpi > 0) {
                String density = Long.toString(Math.round(dpi / METRES_PER_INCH));
                mergeMetadata(metadata, createNode("pHYs", "pixelsPerUnitXAxis", density, "pixelsPerUnitYAxis", density,
                        "unitSpecifier", "meter"));
            }
            writer.setOutput(output);
            writer.write(new IIOImage(image, null, metadata));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            writer.dispose();
        }
        return bytes.toByteArray();
    }

    /** {@code attributes} are names and values in turn. */
    static IIOMetadataNode createNode(String name, String... attributes) {
        IIOMetadataNode node = new IIOMetadataNode(name);
        for (int i = 0; i < attributes.length; i += 2) {
            node.setAttribute(attributes[i], attributes[i + 1]);
        }
        return node;
    }

    static void mergeMetadata(IIOMetadata metadata, IIOMetadataNode node) throws IOException {
        IIOMetadataNode root = new IIOMetadataNode(metadata.getNativeMetadataFormatName());
        root.appendChild(node);
        metadata.mergeTree(metadata.getNativeMetadataFormatName(), root);
    }

    /** Repeats each pixel, because many readers of SVG and PDF blur a small image. */
    static BufferedImage enlargeRaster(BufferedImage raster) {
        int factor = Math.max(1, MIN_EMBEDDED_SIZE / Math.max(raster.getWidth(), raster.getHeight()));
        BufferedImage enlarged = new BufferedImage(factor * raster.getWidth(), factor * raster.getHeight(),
                raster.getType());
        Graphics2D graphics = enlarged.createGraphics();
        graphics.drawImage(raster, 0, 0, enlarged.getWidth(), enlarged.getHeight(), null);
        graphics.dispose();
        return enlarged;
    }
}
