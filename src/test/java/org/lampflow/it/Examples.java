package org.lampflow.it;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.lampflow.command.host.LampCommand;
import org.lampflow.command.host.Option;

/**
 * Quick options for each command, given a gappy sample as the series, and a model and vector files in the directory.
 */
final class Examples {
    static final String MODEL = "flow.lamp";
    static final String VECTORS = "vectors";
    /** Twenty frames of the sample. */
    static final String WINDOW = "window.nc";

    private Examples() {
    }

    /** In these, @ stands for the directory. */
    private static String own(String command) {
        switch (command) {
            case "train":
                return "model=@other.lamp patch=16 modes=3 frames=1-24";
            case "repair":
                return "frames=1-24 method=mean errorbars=false";
            case "stitch":
                return "runs=@" + WINDOW + ";@" + WINDOW + " offsets=0,0;64,0";
            case "reconstruct":
                return "method=gappy-pod output=@filled.tif";
            case "batch":
                return "input=@ runs=" + VECTORS + " output=@batch denoise=true method=lamp";
            case "import":
                return "input=@" + VECTORS + " interval=0.5 zeromissing=true";
            case "export":
                return "output=@exported format=tecplot frames=2-3";
            case "show":
                return "stacks=vorticity output=@flow.png";
            case "evaluate":
                return "patch=16 modes=3 layouts=2 methods=lamp snr=20 output=@scores.csv";
            case "statistics":
                return "frames=1-24 method=gappy-pod output=@statistics.csv";
            case "calibrate":
                return "turn=90 origin=6,0";
            case "viewer":
                return "quantity=vorticity";
            case "figure":
                return "quantity=speed streamlines=true reflength=12 output=@figure.pdf";
            case "movie":
                return "frames=1-2 quantity=v output=@movie.avi";
            case "profiles":
                return "frames=1-12 x=30,60 output=@profiles.svg";
            case "spectrum":
                return "probes=100,30 table=@spectrum.csv";
            case "pod":
                return "modes=2 basis=@modes.tif output=@pod.png";
            case "tune":
                return "patch=16 modes=2,3 layouts=2 snr=20";
            case "sample":
                return "frames=3";
            case "demo":
                return "output=@demo.png";
            default:
                return "";
        }
    }

    static Map<Option, String> of(LampCommand command, Path directory) {
        Map<String, String> given = new LinkedHashMap<>();
        for (String pair : ("model=@" + MODEL + " " + own(command.getShellName())).trim().split(" ")) {
            given.put(pair.split("=")[0], pair.split("=")[1].replace("@", directory + "/"));
        }
        Map<Option, String> options = new LinkedHashMap<>();
        command.getOptions().stream().filter(option -> given.containsKey(option.getKey()))
                .forEach(option -> options.put(option, given.get(option.getKey())));
        return options;
    }
}
