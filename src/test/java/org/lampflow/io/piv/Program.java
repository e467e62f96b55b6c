package org.lampflow.io.piv;

import static org.lampflow.io.piv.Vortex.HEIGHT;
import static org.lampflow.io.piv.Vortex.POINTS;
import static org.lampflow.io.piv.Vortex.WIDTH;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lampflow.field.Status;
import org.lampflow.task.Text;

/** Text as each program writes it: the header, then a good, a rejected and a masked row, and the units. */
enum Program {
    PIVLAB("PIVlab, ASCII chart output - 01-Jan-2025\nFRAME: 1, filenames: A: a.tif & B: b.tif, conversion factor xy "
            + "(px -> m): 1, conversion factor uv (px/frame -> m/s): 1\nx [m],y [m],u [m/s],v [m/s],Vector type [-]\n",
            "X,Y,U,V,1", "X,Y,9,9,2", "X,Y,NaN,NaN,0", "m m/s", false, true),
    PIVLAB_SPACES("x [px] y [px] u [px/frame] v [px/frame] Vector type [-] Q criterion [1/frame^2]\n",
            "X Y U V 3 -0.5", "X Y 9 9 2 1", "X Y NaN NaN 0 NaN", "px px/frame", false, true),
    PIVLAB_BARE("", "X\tY\tU\tV\t1", "X\tY\t9\t9\t2", "X\tY\tNaN\tNaN\t0", " ", false, true),
    PIVLAB_TECPLOT("# PIVlab by W.Th. & E.J.S., TECPLOT output - 01-Jan-2025\n# x [m] y [m] u [m/s] v [m/s] isNaN?\n"
            + "TITLE = \"PIVlab frame: 1\"\nVARIABLES = \"x\", \"y\", \"u\", \"v\", \"isNaN\"\n"
            + "ZONE I=6, J=4, K=1, F=POINT, T=\"1\"\n", "X Y U V 0", "X Y 0 0 1", "X Y 0 0 1", "m m/s", false, false),
    OPENPIV("# x\ty\tu\tv\tflags\tmask\n", "X\tY\tU\tV\t0.0e+00\t0", "X\tY\t9\t9\t1\t0", "X\tY\t0\t0\t0\t1", " ", true,
            true),
    OPENPIV_OLD("# x\ty\tu\tv\tmask\n", " X\t Y\t U\t V\t 0.0", "X\tY\t9\t9\t1", "X\tY\tnan\tnan\t0", " ", true, false),
    OPENPIV_MATLAB("", " X  Y U V 12.5", "X Y NaN NaN 0.7", "X Y NaN NaN 1.1", " ", true, false),
    TSI("TITLE=\"C:\\a b\\1.vec\" VARIABLES=\"X mm\", \"Y mm\", \"U m/s\", \"V m/s\", \"CHC\", DATASETAUXDATA "
            + "Application=\"PIV\" ZONE I=6, J=4, F=POINT\n", "X, Y, U, V, 4", "X, Y, 9, 9, -1", "X, Y, 0, 0, 0",
            "mm m/s", true, false),
    TSI_STEREO("TITLE=\"1\" VARIABLES=\"X mm\", \"Y mm\", \"Z mm\", \"U m/s\", \"V m/s\", \"W m/s\", \"CHC\", "
            + "\"Residual pixels\", ZONE T=\"3D Velocity\" I=6, J=4, K=1, F=POINT\n", "X, Y, 0, U, V, 0.5, 1, 0",
            "X, Y, 0, 9.99e+009, 9.99e+009, 9.99e+009, 1, 0", "X, Y, 0, 1, 1, 1, -1, 0", "mm m/s", true, false),
    DAVIS("#DaVis 8.1.6 2D-vector 32 4 6 \"position\" \"mm\" \"position\" \"mm\" \"velocity\" \"m/s\"\n",
            "X\tY\tU\tV", "X\tY\t0\t-0", "X\tY\t0\t0", "mm m/s", true, false),
    DAVIS_STEREO("#DaVis 7.2.2 3D-vector 16 4 6 \"\" \"[mm]\" \"\" \"[mm]\" \"velocity\" \"m/s\"\n",
            "X\tY\tU\tV\t-1", "X\tY\t0\t0\t0", "X\tY\t0\t0\t0", "mm m/s", true, false),
    DAVIS_TECPLOT("TITLE = \"B1\"\nVARIABLES = \"x\", \"y\", \"z\", \"Vx\", \"Vy\", \"Vz\"\n"
            + "ZONE T=\"Frame 0\", I=6, J=4, K=1\n", "X Y 8 U V 1", "X Y 8 0 0 0", "X Y 8 0 0 0", " ", true, false),
    DAVIS_10("TITLE = \"B1\"\nVARIABLES = \"x [mm]\", \"y [mm]\", \"Velocity u [m/s]\", \"Velocity v [m/s]\", "
            + "\"Velocity |V| [m/s]\", \"du/dx [1/s]\", \"isValid\"\nZONE T=\"Frame 0\", I=6, J=4, F=POINT\n"
            + "STRANDID=1, SOLUTIONTIME=0.05\n", "X Y U V 1 1 1", "X Y 9 9 1 1 0", "X Y 0 0 0 0 0", "mm m/s", true,
            false),
    DAVIS_10_TEXT("#DaVis 10.x 2C vector field 4 4 6 \"x [mm]\";\"y [mm]\";\"Vx [m/s]\";\"Vy [m/s]\"\n",
            "X;Y;U;V", "X;Y;0;0", "X;Y;nan;nan", "mm m/s", true, false),
    DAVIS_CSV("x [mm];y [mm];Velocity u [m/s];Velocity v [m/s]\n", "X;Y;U;V", "X;Y;0;0", "X;Y;;", "mm m/s", true,
            false),
    DANTEC(">>*HEADER*<<\nFileID:DSExport.CSV\nGridSize:{Width=6, Height=4}\n>>*DATA*<<\nx,y,x (pix)[pix],y (pix)[pix],"
            + "x (mm)[mm],y (mm)[mm],U pix[pix],V pix[pix],U[m/s],V[m/s],Status\n", "0,0,1,1,X,Y,1,1,U,V,0",
            "0,0,1,1,X,Y,1,1,9,9,16", "0,0,1,1,X,Y,1,1,0,0,1", "mm m/s", true, false),
    DANTEC_WORDS(">>*HEADER*<<\n>>*DATA*<<\n\"X (m)[m]\",\"Y (m)[m]\",\"Status[-]\",\"U[m/s]\",\"V[m/s]\"\n",
            "X,Y,\"Valid\",U,V", "X,Y,\"Substituted\",9,9", "X,Y,\"Rejected\",9,9", "m m/s", true, false),
    PIVVIEW("# Software: PIVTEC PIVview\n# Grid size: 6 horiz.nodes, 4 vert.nodes, 1 depth.nodes\n"
            + "# var 1: 'x' - coordinate in [mm]\n# var 4: 'u' - velocity in [m/s]\nTITLE = \"a\"\n"
            + "VARIABLES = \"x\", \"y\", \"z\", \"u\", \"v\", \"flag\", \"valid\"\nZONE I=6, J=4, K=1, F=POINT\n",
            "X Y 0 U V 3 0.5 ", "X Y 0 9 9 5 1 ", "X Y 0 0 0 0 0 ", "mm m/s", true, true),
    IMAGEJ("", "X Y U V 1.5 2 3 4 5 6 7 8 9 10 11 21 ", "X Y 9 9 1 2 3 4 5 6 7 8 9 10 11 999 ",
            "X Y 9 9 1 ? 3 4 5 6 7 8 9 10 11 -1 ", "px px/frame", false, false),
    JPIV("", " X Y U V +8.7381E00", " X Y 0 0 +0.0000E00", " X Y 9 9 -1.0000E00", "px px/frame", false, false),
    PLAIN("x[mm]\ty[mm]\tU[m/s]\tV[m/s]\t\n", "X\tY\tU\tV", "X\tY\t\t", "X\tY\tNA\t#N/A", "mm m/s", true, false),
    PLAIN_BARE("", "X Y U V", "X Y nan nan", "X Y Inf -Inf", " ", true, false);

    final String header;
    final String units;
    final boolean yUp;
    final byte masked;
    private final String[] rows;

    Program(String header, String good, String rejected, String masked, String units, boolean yUp, boolean masks) {
        this.header = header;
        this.rows = new String[] {good, rejected, masked};
        this.units = units;
        this.yUp = yUp;
        this.masked = masks ? Status.SOLID : Status.GAP;
    }

    /** PIVlab goes down the columns, and the others along the rows. */
    String rows(Vortex vortex) {
        return IntStream.range(0, POINTS).map(i -> name().startsWith("PIVLAB") ? i % HEIGHT * WIDTH + i / HEIGHT : i)
                .mapToObj(point -> Vortex.by(point, rows[0], rows[1], rows[2])
                        .replaceAll("\\bX\\b", number(vortex.x(point))).replaceAll("\\bY\\b", number(vortex.y(point)))
                        .replaceAll("\\bU\\b", number(vortex.u(point))).replaceAll("\\bV\\b", number(vortex.v(point))))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    private String number(double value) {
        if (this == JPIV) {
            return Text.format("%+.4E", value).replace("E+", "E");
        }
        return this == DAVIS ? Double.toString(value).replace('.', ',') : Double.toString(value);
    }

    String text(Vortex vortex) {
        return header + rows(vortex);
    }

    String text() {
        return text(new Vortex(yUp));
    }
}
