package org.lampflow.command.host;

import ij.gui.GenericDialog;
import java.awt.Choice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** Lets the user assign the variables of a MAT, HDF5 or netCDF file to their roles. */
public final class VariablesDialog {
    private static final List<String> ROLES = List.of("u", "v", "w", "x", "y", "t");

    private VariablesDialog() {
    }

    /** Returns the value of the option variables, or throws {@link CancellationException}. */
    public static String askVariables(String fileName, Map<String, String> shapes) {
        List<String> names = List.copyOf(shapes.keySet());
        String[] items = Stream.concat(Stream.of("none"), names.stream().map(name -> name + " " + shapes.get(name)))
                .toArray(String[]::new);
        GenericDialog dialog = new GenericDialog("LAMP Import PIV: variables");
        dialog.addMessage(HelpFormatter.wrapText(fileName
                + " has no velocities under a usual name. Choose its variables. Without x "
                + "and y, the coordinates count vectors."));
        ROLES.forEach(role -> dialog.addChoice(role + ":", items, items[0]));
        dialog.showDialog();
        if (!dialog.wasOKed()) {
            throw new CancellationException();
        }
        List<String> pairs = new ArrayList<>();
        for (int i = 0; i < ROLES.size(); i++) {
            int index = ((Choice) dialog.getChoices().get(i)).getSelectedIndex();
            if (index > 0) {
                pairs.add(ROLES.get(i) + ":" + names.get(index - 1));
            }
        }
        return String.join(",", pairs);
    }
}
