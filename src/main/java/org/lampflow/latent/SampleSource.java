package org.lampflow.latent;

import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Source;
import org.lampflow.field.Status;

/** Scaled frames in the data's units again. A learned vector of weight 0 has the status filled. */
public record SampleSource(FrameBlock sample, Scaling scaling) implements Source {
    @Override
    public Layout layout() {
        return scaling.layout();
    }

    @Override
    public int frames() {
        return sample.frameCount();
    }

    @Override
    public void read(int frame, Frame into) {
        readRows(frame, 0, layout().height(), into);
    }

    @Override
    public void readRows(int frame, int first, int end, Frame into) {
        int width = layout().width();
        for (int c = 0, plane = 0; c < layout().components(); c++, plane += layout().points()) {
            scaling.restoreValues(c, plane + first * width, plane + end * width, sample.values()[frame], into.values);
        }
        for (int point = first * width; point < end * width; point++) {
            into.status[point] = !scaling.learned()[point] ? Status.GAP
                    : sample.weights()[frame][point] > 0 ? Status.MEASURED : Status.FILLED;
        }
    }

    @Override
    public boolean readsRowsCheaply() {
        return true;
    }
}
