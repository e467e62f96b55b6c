package org.lampflow.study.statistics;

import java.util.ArrayList;
import java.util.List;
import org.lampflow.field.Layout;

/** The mean of component {@code first} if {@code second} is negative, and otherwise the covariance of the two. */
public record Moment(int first, int second) {
    /** Further components are scalars, which have no shear stress. */
    static final int MAX_VELOCITY_COUNT = 3;

    public static Moment createMean(int component) {
        return new Moment(component, -1);
    }

    /** The normal stresses, and then the shear stresses. */
    public static List<Moment> listStresses(int componentCount) {
        List<Moment> stresses = new ArrayList<>();
        for (int component = 0; component < componentCount; component++) {
            stresses.add(new Moment(component, component));
        }
        for (int second = 1; second < Math.min(MAX_VELOCITY_COUNT, componentCount); second++) {
            for (int first = 0; first < second; first++) {
                stresses.add(new Moment(first, second));
            }
        }
        return stresses;
    }

    /** The means, and then {@link #listStresses}. */
    public static List<Moment> listAll(int componentCount) {
        List<Moment> moments = new ArrayList<>();
        for (int component = 0; component < componentCount; component++) {
            moments.add(createMean(component));
        }
        moments.addAll(listStresses(componentCount));
        return moments;
    }

    /** Its name in options and results, such as u or uv. */
    public String formatKey(Layout layout) {
        return (layout.componentNames().get(first) + (isMean() ? "" : layout.componentNames().get(second)))
                .replaceAll("[' ]", "");
    }

    public boolean isMean() {
        return second < 0;
    }

    public boolean isShear() {
        return second > first;
    }
}
