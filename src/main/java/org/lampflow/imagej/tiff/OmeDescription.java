package org.lampflow.imagej.tiff;

import ij.measure.Calibration;
import ij.util.Tools;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The calibration and the channel names in the OME-XML of a TIFF. Both are empty for any other description. */
record OmeDescription(Map<String, String> pixels, List<String> channelNames) {
    /** The schema's default for PhysicalSizeXUnit and PhysicalSizeYUnit. */
    private static final String DEFAULT_LENGTH_UNIT = "\u00b5m";

    static OmeDescription parseXml(Path path, String description) {
        Map<String, String> pixels = new HashMap<>();
        List<String> channelNames = new ArrayList<>();
        if (description == null || !description.contains("<OME")) {
            return new OmeDescription(pixels, channelNames);
        }
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(description.trim()));
            // The first Pixels element describes the first image.
            while (reader.hasNext() && !(reader.isEndElement() && reader.getLocalName().equals("Pixels"))) {
                String element = reader.next() == XMLStreamReader.START_ELEMENT ? reader.getLocalName() : "";
                for (int i = 0; element.equals("Pixels") && i < reader.getAttributeCount(); i++) {
                    pixels.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
                }
                if (element.equals("Channel")) {
                    channelNames.add(reader.getAttributeValue(null, "Name"));
                }
            }
        } catch (XMLStreamException e) {
            throw TiffPages.createFormatError(path, "its OME-XML is malformed");
        }
        return new OmeDescription(pixels, channelNames);
    }

    Calibration applyTo(Calibration calibration) {
        double width = getNumber("PhysicalSizeX");
        if (width > 0) {
            boolean hasHeight = getNumber("PhysicalSizeY") > 0;
            calibration.pixelWidth = width;
            calibration.pixelHeight = hasHeight ? getNumber("PhysicalSizeY") : width;
            calibration.setXUnit(pixels.getOrDefault("PhysicalSizeXUnit", DEFAULT_LENGTH_UNIT));
            calibration.setYUnit(hasHeight ? pixels.getOrDefault("PhysicalSizeYUnit", DEFAULT_LENGTH_UNIT) : null);
        }
        if (getNumber("TimeIncrement") > 0) {
            calibration.frameInterval = getNumber("TimeIncrement");
            calibration.setTimeUnit(pixels.getOrDefault("TimeIncrementUnit", "s"));
        }
        return calibration;
    }

    /** Null if the channel has none. */
    String getChannelName(int channel) {
        return channel < channelNames.size() ? channelNames.get(channel) : null;
    }

    private double getNumber(String attribute) {
        return Tools.parseDouble(pixels.getOrDefault(attribute, ""));
    }
}
