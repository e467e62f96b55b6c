package org.lampflow.io.piv;

import static org.lampflow.io.piv.Vortex.HEIGHT;
import static org.lampflow.io.piv.Vortex.POINTS;
import static org.lampflow.io.piv.Vortex.WIDTH;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.zip.DeflaterOutputStream;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sinks;

/** The vortex as .vc7 and .mat files. */
final class Binaries {
    private Binaries() {
    }

    /** Format 1, 2 or 3, with the good vectors under the given choice. */
    static byte[] vc7(Vortex vortex, int format, boolean packed, int choice) throws IOException {
        int planes = new int[] {0, 9, 2, 10}[format];
        ByteBuffer data = ByteBuffer.allocate(planes * POINTS * 4).order(ByteOrder.LITTLE_ENDIAN);
        int plane = format == 2 ? 0 : 2 * Math.min(choice, 4) - 1;
        for (int point = 0; point < POINTS; point++) {
            if (format != 2) {
                data.putFloat(4 * point, Vortex.by(point, choice, choice == 5 ? 0 : 5, 0));
            }
            double scale = Vortex.by(point, 0.5, 0.0, 0.0);
            data.putFloat(4 * (plane * POINTS + point), (float) (scale * vortex.u(point)));
            data.putFloat(4 * ((plane + 1) * POINTS + point),
                    (float) (scale * (vortex.yUp ? -1 : 1) * vortex.v(point)));
        }
        ByteBuffer file = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
        file.putShort((short) 0).putShort((short) (packed ? 2 : 0)).putShort((short) format).putShort((short) 0)
                .putInt(WIDTH).putInt(HEIGHT).putInt(1).putInt(1).putShort((short) 0).putShort((short) 8).position(256);
        if (packed) {
            ByteArrayOutputStream zipped = new ByteArrayOutputStream();
            try (DeflaterOutputStream out = new DeflaterOutputStream(zipped)) {
                out.write(data.array());
            }
            file.putInt(zipped.size()).put(zipped.toByteArray());
        } else {
            file.put(data.array());
        }
        String[] records = {"0.0625 1.25\0[mm]\0\0", (vortex.yUp ? "-0.03125 2.875" : "0.03125 1.875") + "\0mm\0\0",
            "1 0\0pixel\0\0", "2 0\0m/s\0velocity\0"};
        for (int i = 0; i < records.length; i++) {
            file.putInt(i + 1).putInt(records[i].length()).put(records[i].getBytes(StandardCharsets.US_ASCII));
        }
        return Arrays.copyOf(file.array(), file.position() + 8);
    }

    static Matrix matrix(IntToDoubleFunction values) {
        Matrix matrix = Mat5.newMatrix(HEIGHT, WIDTH);
        for (int point = 0; point < POINTS; point++) {
            matrix.setDouble(point / WIDTH, point % WIDTH, values.applyAsDouble(point));
        }
        return matrix;
    }

    private static Matrix types() {
        return matrix(point -> Vortex.by(point, 1, 2, 0));
    }

    /** Two frames with an empty one between them. */
    private static Cell cells(Array frame) {
        return Mat5.newCell(3, 1).set(0, frame).set(2, frame);
    }

    static MatFile export(Vortex vortex) {
        return Mat5.newMatFile().addArray("x", cells(matrix(vortex::x))).addArray("y", cells(matrix(vortex::y)))
                .addArray("u_original", cells(matrix(point -> 7))).addArray("v_original", cells(matrix(point -> 7)))
                .addArray("typevector_original", cells(matrix(point -> 1)))
                .addArray("u_filtered", cells(matrix(vortex::u))).addArray("v_filtered", cells(matrix(vortex::v)))
                .addArray("typevector_filtered", cells(types())).addArray("calv", Mat5.newScalar(vortex.yUp ? -2 : 2))
                .addArray("units", Mat5.newString("[m] respectively [m/s]")).addArray("LIC", Mat5.newCell(3, 1));
    }

    static MatFile oneFrame(Vortex vortex, String u, String v, String type) {
        return Mat5.newMatFile().addArray("x", matrix(vortex::x)).addArray("y", matrix(vortex::y))
                .addArray(u, matrix(vortex::u)).addArray(v, matrix(vortex::v)).addArray(type, types())
                .addArray("u_filt", Mat5.newMatrix(0, 0));
    }

    /** In pixels of 0.125 m on an image 40 high, with the variables in a struct. Frame 2 is an average. */
    static MatFile session(Vortex vortex) {
        double calv = vortex.yUp ? -2 : 2;
        Cell results = Mat5.newCell(6, 2);
        for (int frame = 0; frame < 2; frame++) {
            results.set(0, frame, matrix(point -> 8 * (vortex.x(point) + 1)))
                    .set(1, frame, matrix(point -> vortex.yUp ? 40 - 8 * vortex.y(point) : 8 * vortex.y(point)))
                    .set(2, frame, matrix(point -> vortex.u(point) / 2))
                    .set(3, frame, matrix(point -> vortex.v(point) / calv)).set(4, frame, types());
        }
        return Mat5.newMatFile().addArray("pivlab_data", Mat5.newStruct().set("resultslist", results)
                .set("calxy", Mat5.newScalar(0.125)).set("calu", Mat5.newScalar(2)).set("calv", Mat5.newScalar(calv))
                .set("offset_x_true", Mat5.newScalar(1)).set("size_of_the_image", pair(40, 60))
                .set("ismean", pair(0, 1)));
    }

    private static Matrix pair(double first, double second) {
        Matrix pair = Mat5.newMatrix(1, 2);
        pair.setDouble(0, first);
        pair.setDouble(1, second);
        return pair;
    }

    static byte[] bytes(MatFile variables, boolean packed) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
        Mat5.newWriter(Sinks.wrap(buffer)).setDeflateLevel(packed ? 1 : 0).writeMat(variables);
        return Arrays.copyOf(buffer.array(), buffer.position());
    }

    /** Version 7.3, with y up. The script beside it wrote it. */
    static byte[] hdfSession() throws Exception {
        return Files.readAllBytes(Path.of(Binaries.class.getResource("session.mat").toURI()));
    }
}
