package org.lampflow.io.piv.export;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.lampflow.field.Frame;
import org.lampflow.field.Grid;
import org.lampflow.field.Layout;
import org.lampflow.io.AtomicFile;
import org.lampflow.io.piv.vectors.Flag;
import org.lampflow.task.LampException;
import org.lampflow.task.Text;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.format.Mat5Serializable;
import us.hebi.matlab.mat.format.Mat5Type;
import us.hebi.matlab.mat.format.Mat5WriteUtil;
import us.hebi.matlab.mat.types.AbstractArray;
import us.hebi.matlab.mat.types.AbstractSink;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sink;

/** A MAT file with arrays of rows x columns x frames. The library lays it out, and frames then go into the spaces. */
final class MatWriter implements ExportWriter {
    /** A variable's size is a signed 32-bit number. */
    private static final long LARGEST_VARIABLE = Integer.MAX_VALUE - 1024L;

    private final Layout layout;
    private final AtomicFile file;
    private final List<Space> values = new ArrayList<>();
    private final List<Space> errors = new ArrayList<>();
    private final Space status;
    private final ByteBuffer page;

    MatWriter(ExportRequest request, ExportSeries series) {
        layout = series.layout();
        int frames = series.frameCount();
        if ((long) frames * layout.points() * Float.BYTES > LARGEST_VARIABLE) {
            throw new LampException(Text.format("A .mat file holds 2 GB of each component, which is %d of these "
                    + "frames. Export a range of frames, or to .nc or .npy.",
                    LARGEST_VARIABLE / Float.BYTES / layout.points()));
        }
        int[] shape = {layout.height(), layout.width(), frames};
        MatFile variables = createDescription(series);
        for (String name : Layout.usualNames(layout.components())) {
            values.add(reserveArray(variables, name, new Space(shape, MatlabType.Single)));
            if (series.hasUncertainty()) {
                errors.add(reserveArray(variables, name + "_sd", new Space(shape, MatlabType.Single)));
            }
        }
        status = reserveArray(variables, Flag.STATUS_NAME, new Space(shape, MatlabType.UInt8));
        page = ByteBuffer.allocate(layout.points() * Float.BYTES).order(ByteOrder.nativeOrder());
        file = new AtomicFile(request.target());
        try {
            Mat5.newWriter(new FileSink().nativeOrder()).setDeflateLevel(0).writeMat(variables);
        } catch (IOException e) {
            file.close();
            throw file.failure(e);
        }
    }

    private static Space reserveArray(MatFile variables, String name, Space space) {
        variables.addArray(name, space);
        return space;
    }

    private MatFile createDescription(ExportSeries series) {
        Grid grid = layout.grid();
        Matrix x = Mat5.newMatrix(grid.height(), grid.width());
        Matrix y = Mat5.newMatrix(grid.height(), grid.width());
        for (int row = 0; row < grid.height(); row++) {
            for (int column = 0; column < grid.width(); column++) {
                x.setDouble(row, column, grid.x(column));
                y.setDouble(row, column, grid.y(row));
            }
        }
        Cell names = Mat5.newCell(1, layout.components());
        for (int c = 0; c < layout.components(); c++) {
            names.set(c, Mat5.newString(layout.componentNames().get(c)));
        }
        Matrix numbers = Mat5.newMatrix(1, series.frameCount());
        Matrix times = Mat5.newMatrix(1, series.frameCount());
        for (int frame = 0; frame < series.frameCount(); frame++) {
            numbers.setDouble(frame, series.getNumber(frame));
            times.setDouble(frame, series.getTime(frame));
        }
        MatFile variables = Mat5.newMatFile();
        series.listProperties().forEach((name, text) -> {
            if (!name.startsWith("component")) {
                variables.addArray(name, Mat5.newString(text));
            }
        });
        return variables.addArray("x", x).addArray("y", y).addArray("components", names).addArray("frame", numbers)
                .addArray("t", times)
                .addArray("dt", Mat5.newScalar(layout.interval() > 0 ? layout.interval() : Double.NaN));
    }

    @Override
    public void write(int index, Frame frame, Frame uncertainty) {
        for (int c = 0; c < values.size(); c++) {
            writePlane(values.get(c), index, frame, c);
            if (uncertainty != null) {
                writePlane(errors.get(c), index, uncertainty, c);
            }
        }
        writePlane(status, index, frame, 0);
    }

    private void writePlane(Space space, int index, Frame frame, int component) {
        page.clear();
        for (int column = 0; column < layout.width(); column++) {
            for (int point = column; point < layout.points(); point += layout.width()) {
                if (space == status) {
                    page.put(ExportSeries.getStoredStatus(frame, point));
                } else {
                    page.putFloat(frame.values[component * layout.points() + point]);
                }
            }
        }
        page.flip();
        try {
            file.channel().position(space.start + (long) index * page.limit());
        } catch (IOException e) {
            throw file.failure(e);
        }
        file.append(page);
    }

    @Override
    public void commit() {
        file.commit();
    }

    @Override
    public void close() {
        file.close();
    }

    /** An array that writes its header, and leaves room for its numbers. */
    private static final class Space extends AbstractArray implements Mat5Serializable {
        private final MatlabType type;
        private final Mat5Type storage;
        private long start;

        Space(int[] shape, MatlabType type) {
            super(shape);
            this.type = type;
            storage = Mat5Type.fromNumericalType(type);
        }

        @Override
        public int getMat5Size(String name) {
            return Mat5.MATRIX_TAG_SIZE + Mat5WriteUtil.computeArrayHeaderSize(name, this)
                    + storage.computeSerializedSize(getNumElements());
        }

        @Override
        public void writeMat5(String name, boolean global, Sink sink) throws IOException {
            Mat5WriteUtil.writeMatrixTag(name, this, sink);
            Mat5WriteUtil.writeArrayHeader(name, global, this, sink);
            storage.writeTag(getNumElements(), sink);
            start = sink.position();
            sink.position(start + (long) getNumElements() * storage.bytes());
            storage.writePadding(getNumElements(), sink);
        }

        @Override
        public MatlabType getType() {
            return type;
        }

        @Override
        protected int subHashCode() {
            return System.identityHashCode(this);
        }

        @Override
        protected boolean subEqualsGuaranteedSameClass(Object other) {
            return this == other;
        }

        @Override
        public void close() {
            // It holds no numbers.
        }
    }

    private final class FileSink extends AbstractSink {
        FileSink() {
            super(1 << 16);
        }

        @Override
        public long position() throws IOException {
            return file.channel().position();
        }

        @Override
        public void position(long position) throws IOException {
            file.channel().position(position);
        }

        @Override
        public void writeBytes(byte[] bytes, int offset, int length) throws IOException {
            for (ByteBuffer rest = ByteBuffer.wrap(bytes, offset, length); rest.hasRemaining();) {
                file.channel().write(rest);
            }
        }

        @Override
        public void close() {
            // The file is closed by its commit.
        }
    }
}
