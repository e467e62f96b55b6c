package org.lampflow.io.piv.arrays;

import io.jhdf.HdfFile;
import io.jhdf.ObjectHeader;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.exceptions.HdfException;
import io.jhdf.filter.FilterManager;
import io.jhdf.filter.FilterPipeline;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessageV4;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.storage.HdfBackingStorage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.lampflow.task.Memory;

/** Reads slices of a chunked HDF5 dataset. A chunk that was never written is NaN. */
final class HdfChunks {
    private final HdfBackingStorage storage;
    private final ChunkedDataset dataset;
    private final NumberEncoding encoding;
    private final int[] chunkShape;
    private final int chunkBytes;
    private final FilterPipeline filters;
    /** Null for the kinds of index that the library reads correctly. */
    private final HdfChunkIndex index;

    HdfChunks(HdfFile file, ChunkedDataset dataset, NumberEncoding encoding) throws IOException {
        storage = file.getHdfBackingStorage();
        this.dataset = dataset;
        this.encoding = encoding;
        chunkShape = dataset.getChunkDimensions();
        chunkBytes = Arrays.stream(chunkShape).reduce(encoding.byteCount(), Math::multiplyExact);
        Memory.require(3L * chunkBytes, "Reading a chunk of " + dataset.getName(), "Save it in smaller chunks");
        ObjectHeader header = ObjectHeader.readObjectHeader(storage, dataset.getAddress());
        filters = !header.hasMessageOfType(FilterPipelineMessage.class) ? FilterPipeline.NO_FILTERS
                : FilterManager.getPipeline(header.getMessageOfType(FilterPipelineMessage.class));
        ChunkedDataLayoutMessageV4 layout = header.getMessagesOfType(ChunkedDataLayoutMessageV4.class).stream()
                .findFirst().orElse(null);
        int type = layout == null ? 0 : layout.getIndexingType();
        index = type != ChunkedDataLayoutMessageV4.FIXED_ARRAY_INDEX
                && type != ChunkedDataLayoutMessageV4.EXTENSIBLE_ARRAY_INDEX ? null
                : new HdfChunkIndex(storage, layout.getAddress(), dataset.getMaxSize(), chunkShape);
    }

    void readSlice(int[] start, int[] size, double[] slice) throws IOException {
        int rank = size.length;
        int[] counts = IntStream.range(0, rank).map(axis -> (start[axis] + size[axis] - 1) / chunkShape[axis]
                - start[axis] / chunkShape[axis] + 1).toArray();
        long[] chunkStrides = Slices.computeStrides(chunkShape);
        long[] sliceStrides = Slices.computeStrides(size);
        long[] countStrides = Slices.computeStrides(counts);
        int[] origin = new int[rank];
        int[] inChunk = new int[rank];
        int[] inSlice = new int[rank];
        int[] overlap = new int[rank];
        for (long chunk = 0; chunk < countStrides[0] * counts[0]; chunk++) {
            for (int axis = 0; axis < rank; axis++) {
                origin[axis] = (start[axis] / chunkShape[axis] + (int) (chunk / countStrides[axis] % counts[axis]))
                        * chunkShape[axis];
                int first = Math.max(start[axis], origin[axis]);
                inChunk[axis] = first - origin[axis];
                inSlice[axis] = first - start[axis];
                overlap[axis] = Math.min(size[axis] - inSlice[axis], chunkShape[axis] - inChunk[axis]);
            }
            ByteBuffer bytes = readChunk(origin);
            Slices.forEachRun(chunkStrides, inChunk, sliceStrides, inSlice, overlap, (from, to, length) -> {
                if (bytes == null) {
                    Arrays.fill(slice, to, to + length, Double.NaN);
                } else {
                    encoding.decodeNumbers(bytes, (int) from, slice, to, length);
                }
            });
        }
    }

    /** Null if the chunk was never written. */
    private ByteBuffer readChunk(int[] origin) throws IOException {
        if (index == null) {
            try {
                return ByteBuffer.wrap(dataset.getDecompressedChunk(origin));
            } catch (HdfException e) {
                // The library has no other way to ask whether a chunk exists.
                if (String.valueOf(e.getMessage()).startsWith("No chunk with offset")) {
                    return null;
                }
                throw e;
            }
        }
        HdfChunkIndex.Entry entry = index.findEntry(origin, chunkBytes);
        if (entry == null) {
            return null;
        }
        byte[] stored = new byte[entry.byteCount()];
        storage.readBufferFromAddress(entry.address(), stored.length).get(stored);
        return ByteBuffer.wrap(filters.decode(stored));
    }
}
