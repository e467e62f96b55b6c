package org.lampflow.io.piv.export;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.lampflow.field.Frame;
import org.lampflow.io.NpyDestination;
import org.lampflow.io.NpySidecar;

/** NAME.npy, with NAME.status.npy, NAME.grid.json and, for the uncertainty, NAME.sd.npy. */
final class NpyExportWriter implements ExportWriter {
    private final NpyDestination.ArraySink sink;

    NpyExportWriter(ExportRequest request, ExportSeries series) {
        Path target = request.target();
        Stream.of(NpySidecar.getPath(target), NpySidecar.getStatusPath(target), NpySidecar.getUncertaintyPath(target))
                .forEach(request.inputGuard());
        sink = new NpyDestination(target, null, request.metadata()).openExport(series.layout(), series.frameCount(),
                series.hasUncertainty(), request.task());
    }

    @Override
    public void write(int index, Frame frame, Frame uncertainty) {
        sink.write(frame);
        if (uncertainty != null) {
            sink.writeUncertainty(uncertainty);
        }
    }

    @Override
    public void commit() {
        sink.commit();
    }

    @Override
    public void close() {
        sink.close();
    }
}
