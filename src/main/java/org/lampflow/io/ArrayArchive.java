package org.lampflow.io;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.GregorianCalendar;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.lampflow.task.LampException;
import org.lampflow.task.Task;

/** Named .npy arrays in a zip. They are stored, since floats hardly compress, and checked against their CRC. */
final class ArrayArchive {
    private static final int LONGEST_TEXT = 1 << 20;
    /** A zip that another tool has compressed again is still read, unless it claims to grow beyond reason. */
    private static final int LARGEST_GROWTH = 1100;

    private ArrayArchive() {
    }

    static String text(ZipFile zip, String name) throws IOException {
        ZipEntry entry = entry(zip, name);
        if (entry.getSize() > LONGEST_TEXT) {
            throw new IOException(name + " is too long");
        }
        byte[] bytes = new byte[(int) entry.getSize()];
        readChecked(zip, entry, in -> new DataInputStream(in).readFully(bytes));
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private static ZipEntry entry(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null || entry.getSize() < 0) {
            throw new IOException("it has no " + name);
        }
        return entry;
    }

    private static void readChecked(ZipFile zip, ZipEntry entry, Body<InputStream> body) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            body.accept(in);
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new IOException(entry.getName() + " fails its checksum");
            }
        }
    }

    private interface Body<S> {
        void accept(S stream) throws IOException;
    }

    static final class Writer implements Closeable {
        /** A fixed date makes equal models equal files. */
        private final long date = new GregorianCalendar(2000, 0, 1).getTimeInMillis();
        private final ZipOutputStream zip;
        private final Task task;

        Writer(OutputStream out, Task task) {
            zip = new ZipOutputStream(out);
            this.task = task;
        }

        void text(String name, String text) throws IOException {
            put(name, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
        }

        void floats(String name, float[][] parts, int... shape) throws IOException {
            array(name, Npy.Type.FLOAT32, shape, out -> {
                for (float[] part : parts) {
                    task.checkCancelled();
                    Npy.writeData(out, part);
                }
            });
        }

        void doubles(String name, double[] values, int... shape) throws IOException {
            array(name, Npy.Type.FLOAT64, shape, out -> Npy.writeData(out, values));
        }

        void ints(String name, int[] values) throws IOException {
            array(name, Npy.Type.INT32, new int[] {values.length}, out -> Npy.writeData(out, values));
        }

        void flags(String name, boolean[][] parts, int... shape) throws IOException {
            array(name, Npy.Type.UINT8, shape, out -> {
                byte[] bytes = new byte[parts[0].length];
                for (boolean[] part : parts) {
                    for (int i = 0; i < bytes.length; i++) {
                        bytes[i] = (byte) (part[i] ? 1 : 0);
                    }
                    out.write(bytes);
                }
            });
        }

        private void array(String name, Npy.Type type, int[] shape, Body<OutputStream> data) throws IOException {
            put(name + ".npy", out -> {
                out.write(Npy.header(type, shape));
                data.accept(out);
            });
        }

        /** A stored entry states its size and checksum first, so the body runs twice. */
        private void put(String name, Body<OutputStream> body) throws IOException {
            long[] size = new long[1];
            CheckedOutputStream counter = new CheckedOutputStream(new OutputStream() {
                @Override
                public void write(int value) {
                    size[0]++;
                }

                @Override
                public void write(byte[] bytes, int offset, int length) {
                    size[0] += length;
                }
            }, new CRC32());
            body.accept(counter);
            ZipEntry entry = new ZipEntry(name);
            entry.setMethod(ZipEntry.STORED);
            entry.setSize(size[0]);
            entry.setCrc(counter.getChecksum().getValue());
            entry.setTime(date);
            zip.putNextEntry(entry);
            body.accept(zip);
            zip.closeEntry();
        }

        @Override
        public void close() throws IOException {
            zip.close();
        }
    }

    /** Every array's shape is checked, against what is expected and against its size, before it is allocated. */
    static final class Reader {
        private final ZipFile zip;
        private final long bytes;
        private final Task task;

        Reader(ZipFile zip, long fileSize, Task task) throws IOException {
            this.zip = zip;
            this.task = task;
            bytes = zip.stream().mapToLong(ZipEntry::getSize).sum();
            if (bytes < 0 || bytes / LARGEST_GROWTH > fileSize) {
                throw new IOException("it claims more data than it holds");
            }
        }

        long bytes() {
            return bytes;
        }

        /** The array, cut into parts of the given lengths. */
        float[][] floats(String name, int[] lengths, int... shape) throws IOException {
            float[][] parts = new float[lengths.length][];
            array(name, shape, (header, in) -> {
                if (Arrays.stream(lengths).anyMatch(length -> length < 0)) {
                    throw new IOException(name + " has a part of negative length");
                }
                for (int i = 0; i < parts.length; i++) {
                    task.checkCancelled();
                    parts[i] = new float[lengths[i]];
                    header.readData(in, parts[i]);
                }
            });
            return parts;
        }

        double[] doubles(String name, int... shape) throws IOException {
            double[][] values = new double[1][];
            array(name, shape, (header, in) -> {
                values[0] = new double[(int) header.count()];
                header.readData(in, values[0]);
            });
            return values[0];
        }

        int[] ints(String name, int length) throws IOException {
            return Arrays.stream(doubles(name, length)).mapToInt(value -> (int) value).toArray();
        }

        /** One part for each index of the first axis. Equal parts that follow one another are shared. */
        boolean[][] flags(String name, int... shape) throws IOException {
            boolean[][] parts = new boolean[shape[0]][];
            array(name, shape, (header, in) -> {
                byte[] raw = new byte[(int) (header.count() / parts.length)];
                for (int part = 0; part < parts.length; part++) {
                    header.readData(in, raw);
                    boolean[] flags = new boolean[raw.length];
                    for (int i = 0; i < raw.length; i++) {
                        flags[i] = raw[i] != 0;
                    }
                    parts[part] = part > 0 && Arrays.equals(flags, parts[part - 1]) ? parts[part - 1] : flags;
                }
            });
            return parts;
        }

        private void array(String name, int[] shape, Data data) throws IOException {
            ZipEntry entry = entry(zip, name + ".npy");
            try {
                readChecked(zip, entry, in -> {
                    Npy header = Npy.readHeader(in, entry.getName());
                    if (!Arrays.equals(header.shape(), shape) || header.fortranOrder()
                            || header.headerBytes() + header.dataBytes() != entry.getSize()) {
                        throw new IOException(entry.getName() + " does not have the shape " + Arrays.toString(shape));
                    }
                    data.read(header, in);
                });
            } catch (LampException e) {
                throw new IOException(entry.getName() + " is no whole array", e);
            }
        }

        private interface Data {
            void read(Npy header, InputStream in) throws IOException;
        }
    }
}
