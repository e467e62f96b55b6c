package org.lampflow.io.piv.export;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.lampflow.io.piv.vectors.FileNames;

/** What a series can be exported as. To add a format, add its writer or its frame encoder here. */
public enum ExportFormat {
    CSV("csv", series -> new TextEncoder(TextEncoder.Dialect.CSV, series)),
    TECPLOT("dat", series -> new TextEncoder(TextEncoder.Dialect.TECPLOT, series)),
    OPENPIV("txt", series -> new TextEncoder(TextEncoder.Dialect.OPENPIV, series)),
    VTK("vti", VtkEncoder::new),
    MAT("mat", MatWriter::new),
    NETCDF("nc", NetcdfWriter::new),
    NPY("npy", NpyExportWriter::new);

    /** The extension of the index of a VTK export, which may stand for that of its frames. */
    static final String COLLECTION_EXTENSION = "pvd";

    private final String extension;
    private final boolean hasFilePerFrame;
    private final BiFunction<ExportRequest, ExportSeries, ExportWriter> writerFactory;

    ExportFormat(String extension, Function<ExportSeries, FrameEncoder> encoderFactory) {
        this.extension = extension;
        hasFilePerFrame = true;
        writerFactory = (request, series) -> new FrameFilesWriter(request, series, extension,
                encoderFactory.apply(series));
    }

    ExportFormat(String extension, BiFunction<ExportRequest, ExportSeries, ExportWriter> writerFactory) {
        this.extension = extension;
        hasFilePerFrame = false;
        this.writerFactory = writerFactory;
    }

    /** The format that a file name asks for, or null. */
    public static ExportFormat findByName(Path file) {
        String actual = FileNames.getExtension(file);
        return actual.equals(COLLECTION_EXTENSION) ? VTK
                : Arrays.stream(values()).filter(format -> format.extension.equals(actual)).findFirst().orElse(null);
    }

    public String getExtension() {
        return extension;
    }

    public boolean hasFilePerFrame() {
        return hasFilePerFrame;
    }

    ExportWriter openWriter(ExportRequest request, ExportSeries series) {
        return writerFactory.apply(request, series);
    }
}
