package org.lampflow.io.piv;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lampflow.field.Frame;
import org.lampflow.field.Layout;
import org.lampflow.field.Series;
import org.lampflow.field.Source;
import org.lampflow.field.Sources;
import org.lampflow.field.Status;
import org.lampflow.io.piv.ImportOptions.Interpolated;
import org.lampflow.io.piv.ImportOptions.YAxis;
import org.lampflow.task.Text;

class TextImportTest extends ImportFixture {
    static final String TECPLOT_BLOCKS = """
            VARIABLES = "x [mm]" "y [mm]"
            "u" "v"
            ZONE I=2, J=2, DATAPACKING=BLOCK, SOLUTIONTIME=0
            0 1 0 1 0 0
            2 2 1 2 3 4 4*0.5
            ZONE I=2, J=2, DATAPACKING=BLOCK, VARSHARELIST=([1-2]=1), SOLUTIONTIME=0.25
            5, 6, 7, 8
            4*-1
            """;
    private static final String SQUARE = "0,0,1,2\n1,0,1,2\n0,1,1,2\n1,1,1,2\n";

    @Test
    void keepsTheComponentsThatAGapHas() throws IOException {
        Frame frame = read(write("partial", "x,y,u,v,w\n0,0,1,2,nan\n1,0,1,2,3\n0,1,1,2,3\n1,1,1,2,3\n")).frame(0);
        int point = frame.status[0] == Status.GAP ? 0 : 2;
        assertEquals(Status.GAP, frame.status[point]);
        assertEquals(List.of(1f, 2f, Float.NaN),
                List.of(frame.values[point], frame.values[4 + point], frame.values[8 + point]));
    }

    @ParameterizedTest
    @EnumSource(Program.class)
    void readsTheVortexWithYUpAndDown(Program program) throws IOException {
        new Vortex(program.yUp).check(read(write("a", program.text())), program.masked);
        Vortex other = new Vortex(!program.yUp);
        other.check(read(write("a", program.text(other)),
                ImportOptions.DEFAULT.withYAxis(other.yUp ? YAxis.UP : YAxis.DOWN)), program.masked);
    }

    @ParameterizedTest
    @EnumSource(Program.class)
    void readsFilesAsPeopleSaveThem(Program program) throws IOException {
        Vortex vortex = new Vortex(program.yUp);
        String text = program.text();
        String rows = program.rows(vortex);
        List<String> shuffled = Arrays.asList(rows.split("\n"));
        Collections.shuffle(shuffled, new Random(1));
        String dotted = program == Program.DAVIS ? rows.replace(',', '.') : rows;
        Map<String, String> variants = new LinkedHashMap<>();
        variants.put("clean", text);
        variants.put("crlf", text.replace("\n", "\r\n"));
        variants.put("cr", text.replace("\n", "\r"));
        variants.put("bom", "\ufeff" + text);
        variants.put("upper", text.toUpperCase(Locale.ROOT));
        variants.put("lower", text.toLowerCase(Locale.ROOT));
        variants.put("blank rows", "\n" + text.replace("\n", "\n\n"));
        variants.put("title", "Run 3 of 12 March 2024, 20 Hz\n" + text);
        variants.put("no-break spaces", program.header.replace(' ', '\u00a0') + rows);
        variants.put("footer", text + "DATASETAUXDATA Common.UVar=\"3\"\n");
        variants.put("no last line feed", text.substring(0, text.length() - 1));
        variants.put("shuffled", program.header + String.join("\n", shuffled) + "\n");
        variants.put("semicolons", program.header.replace(',', ';') + dotted.replaceAll("(?m)^ +| +$", "")
                .replaceAll(" *[,\t] *| +", ";").replace('.', ','));
        for (Map.Entry<String, String> variant : variants.entrySet()) {
            Series series = read(write(variant.getKey(), variant.getValue()));
            assertEquals(program.units, series.layout().grid().unit() + " " + series.layout().unit(), variant.getKey());
            vortex.check(series, program.masked);
        }
    }

    @Test
    void parsesNumbersAsJavaDoes() throws IOException {
        Random random = new Random(2);
        String[] styles = {"%s", "%.18e", "%.4E", "%.25f", "%+.0f", "%.9g"};
        String[] numbers = new String[4000];
        StringBuilder text = new StringBuilder("x,y,u,v\n");
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = Text.format(styles[i % styles.length],
                    random.nextGaussian() * Math.pow(10, random.nextInt(70) - 40));
            text.append(i % 50).append(',').append(-i / 50).append(',').append(numbers[i]).append(",1.\n");
        }
        float[] values = read(write("a.csv", text.toString())).frame(0).values;
        for (int i = 0; i < numbers.length; i++) {
            assertEquals((float) Double.parseDouble(numbers[i]), values[i], numbers[i]);
        }
    }

    @Test
    void keepsInterpolatedVectorsOnRequest() throws IOException {
        Path file = write("a.txt", Program.PIVLAB.text());
        Series kept = read(file, ImportOptions.DEFAULT.withInterpolated(Interpolated.KEEP));
        assertEquals(Status.INTERPOLATED, kept.frame(0).status[Vortex.REJECTED]);
        assertEquals(9, kept.frame(0).values[Vortex.REJECTED]);
        assertEquals(Status.MEASURED, read(file, ImportOptions.DEFAULT.withInterpolated(Interpolated.MEASURED))
                .frame(0).status[Vortex.REJECTED]);
    }

    @Test
    void zeroIsAValue() throws IOException {
        Path file = write("a.csv", SQUARE.replace("0,1,1,2", "0,1,0,-0"));
        assertEquals(Status.MEASURED, read(file).frame(0).status[0]);
        assertEquals(Status.GAP, Series.copyOf(Sources.markZerosAsGaps(read(file)), task).frame(0).status[0]);
    }

    @Test
    void asksWhatAnOpenFifthColumnIs() throws IOException {
        Path file = write("a.csv", "0,0,1,2,0.5\n1,0,1,2,-0.25\n0,1,1,2,0.125\n1,1,1,2,0.5\n");
        assertRefused(() -> read(file), "a.csv", "columns=");
        assertEquals(0.125, read(file, ImportOptions.DEFAULT.withColumns("x,y,u,v,w")).frame(0).values[8]);
        assertRefused(() -> read(write("b.csv", "0,0,1,2,1\n1,0,1,2,1\n0,1,1,2,0\n1,1,1,2,1\n")), "columns=");
        assertRefused(() -> read(write("c.csv", "x,y,u,v,flag\n0,0,1,2,1\n1,0,1,2,1\n0,1,1,2,0\n1,1,1,2,1\n")), "flag");
        assertRefused(() -> ImportOptions.DEFAULT.withColumns("x,y,u,v,maks"), "maks");
    }

    @Test
    void findsColumnsByNameAndUnitsInTheirOwnRow() throws IOException {
        Series series = read(write("a.csv", ",V,U,Y position,X position,note\n,mm/s,mm/s,cm,cm,\n"
                + "0,2,1,0,0,a b\n1,2,1,0,3,\n2,2,1,1,0,\"c, d\"\n3,2,1,1,3,e\n"));
        assertEquals("2 x 2 vectors, 3 x 1 cm apart from (0, 1), y up, 2 components in mm/s", series.layout()
                .toString());
        assertEquals(1, series.frame(0).values[0]);
        for (String names : new String[] {"\"# x\",\"y\",\"u\",\"v\",a", "x,y,u,v,Covar (U,V)[m/s]"}) {
            assertEquals(2, read(write("c.csv", names + "\n" + SQUARE.replace("\n", ",7\n"))).layout().components());
        }
        byte[] latin = ("x [\u00b5m],y [\u00b5m],u,v\n" + SQUARE).getBytes(StandardCharsets.ISO_8859_1);
        assertEquals("\u00b5m", read(write("b.csv", latin)).layout().grid().unit());
    }

    @Test
    void buildsTheGridFromRoundedAndNoisyCoordinatesAroundHoles() throws IOException {
        Random random = new Random(3);
        StringBuilder rounded = new StringBuilder();
        StringBuilder noisy = new StringBuilder();
        for (int i = 0; i < 300 * 3; i++) {
            if (i % 300 < 100 || i % 300 > 150) {
                rounded.append(Text.format("%.2f %d 1 2%n", 0.3333 * (i % 300), i / 300));
            }
            noisy.append(Text.format("%s %s 1 2%n", i % 300 + 1e-4 * random.nextDouble(), i / 300
                    + 1e-4 * random.nextDouble()));
        }
        Series series = read(write("a.txt", rounded.toString()));
        assertEquals(300, series.layout().width());
        assertEquals(0.3333, series.layout().grid().dx(), 1e-4);
        assertEquals(Status.GAP, series.frame(0).status[120]);
        assertEquals(0.3, read(write("c.csv", SQUARE.replace("\n1,", "\n0.29999998,"))).layout().grid().dx());
        Layout layout = read(write("b.txt", noisy.toString())).layout();
        assertEquals("300x3", layout.width() + "x" + layout.height());
    }

    @Test
    void zonesAndTimesMakeFrames() throws IOException {
        String zone = "ZONE I=2, J=2, SOLUTIONTIME=%s\n" + SQUARE;
        Series zones = read(write("a.dat", "VARIABLES = X, Y, U, V\n" + Text.format(zone, 1) + Text.format(zone, 1.5)));
        assertEquals(2, zones.frames());
        assertEquals(0.5, zones.layout().interval());
        assertEquals(2, read(write("b.csv", "x,y,u,v,frame\n" + SQUARE.replace("\n", ",1\n")
                + SQUARE.replace("\n", ",2\n"))).frames());
    }

    @Test
    void namesTheFileAndLineOfEachFault() {
        String tsi = Program.TSI.text();
        String pivlab = Program.PIVLAB.text();
        String[][] failures = {
            {SQUARE + "1,1,3,4\n", "line 5", "twice"},
            {SQUARE + "2,0,1,2\n2,1,1\n", "line 6", "cut short"},
            {SQUARE.replace("0,1,1,2", "0,1,1x,2"), "line 3", "\"1x\""},
            {SQUARE.replace("0,1,1,2", "#REF!,1,1,2"), "line 3", "#REF!"},
            {SQUARE.replace("0,1,1,2", "0,,1,2"), "line 3", "coordinate"},
            {SQUARE + "second run\n" + SQUARE, "line 5", "second run"},
            {"0;0;1,5;2\n1;0;1.024;2\n", "line 2", "decimal mark"},
            {pivlab.replace("\n2.0,2.0,", "\n2.2,2.0,"), "line 8", "evenly spaced"},
            {pivlab.replace("9,9,2", "9,9,7"), "line 13", "no code"},
            {pivlab.substring(0, pivlab.lastIndexOf("4.0,2.5")), "line 25", "cut short"},
            {tsi.substring(0, tsi.indexOf("1.5, 2.0")), "announces 24", "18"},
            {tsi.replace("I=6", "I=2000000000"), "announces", "24"},
            {"x [mm],y [m],u,v\n" + SQUARE, "mm and m"},
            {"x,y,p,q\n" + SQUARE, "columns="},
            {"x,y,u,v\n" + SQUARE.replace("\n", ",1\n"), "line 2", "names 4"},
            {"Dear reader,\nthis is a letter.\n", "no known format"},
            {"", "empty"},
        };
        for (String[] failure : failures) {
            String[] parts = failure.clone();
            parts[0] = "bad.txt";
            assertRefused(() -> read(write("bad.txt", failure[0])), parts);
        }
    }

    @Test
    void refusesScatteredPoints() {
        for (int seed = 0; seed < 50; seed++) {
            Random random = new Random(seed);
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < 20 + 10 * seed; i++) {
                text.append(Text.format("%." + seed % 6 + "f,%.2f,1,2%n", 500 * random.nextDouble(),
                        100 * random.nextDouble()));
            }
            assertRefused(() -> read(write("a.csv", text.toString())), "a.csv", "scattered");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-9999", "9999.0", "-999.9", "1e30", "-1.0E+30", "3.4028235e38", "9.96921e36"})
    void fillValuesAreGaps(String fillValue) throws IOException {
        Frame frame = read(write("a.csv", SQUARE.replace("0,1,1,2", "0,1," + fillValue + ",2"))).frame(0);
        assertArrayEquals(new byte[] {Status.GAP, 0, 0, 0}, frame.status);
    }

    @Test
    void aFillValueAmongValuesOfItsSizeIsMeasured() throws IOException {
        assertEquals(999, read(write("a.csv", "0,0,998,2\n1,0,997,2\n0,1,999,2\n1,1,1003,2\n")).frame(0).values[0]);
    }

    @Test
    void refusesFluctuationsThatFloatsCannotHold() throws IOException {
        String rows = "0,0,101325.002,1\n1,0,101324.998,1\n0,1,101325.001,1\n1,1,101325,1\n";
        assertRefused(() -> read(write("a.csv", rows)), "a.csv", "offset of 101325", "32 bits");
        assertEquals(101325.1f, read(write("b.csv", rows.replace(".00", ".").replace(".99", "."))).frame(0).values[0]);
    }

    @Test
    void findsDiceAndBooleanColumnsInAnyOrder() throws IOException {
        Series dice = read(write("a.txt", "Displacement X,Displacement Y,Coordinate X,Coordinate Y,Sigma\n"
                + "1,2,0,0,-1\n1,2,1,0,0.1\n1,2,0,1,0.1\n1,2,1,1,0.1\n"));
        assertArrayEquals(new byte[] {Status.GAP, 0, 0, 0}, dice.frame(0).status);
        Series masked = read(write("b.csv", "mask,x,y,u,v\nTrue,0,0,1,2\nTrue,1,0,1,2\nTrue,0,1,1,2\nFalse,1,1,,\n"));
        assertArrayEquals(new byte[] {0, Status.GAP, 0, 0}, masked.frame(0).status);
    }

    @Test
    void logsTheOriginInFull() throws IOException {
        read(write("a.csv", "612345.25,0,1,2\n612345.75,0,1,2\n612345.25,1,1,2\n612345.75,1,1,2\n"));
        assertLogged("(612345.25, 1)");
    }

    @Test
    void readsTecplotBlocksWithRepetitionsAndSharedCoordinates() throws IOException {
        Series series = read(write("a.dat", TECPLOT_BLOCKS));
        assertEquals("2 x 2 vectors, 1 x 2 mm apart from (0, 2), y up, 2 components", series.layout().toString());
        assertArrayEquals(new float[] {3, 4, 1, 2, 0.5f, 0.5f, 0.5f, 0.5f}, series.frame(0).values);
        assertArrayEquals(new float[] {7, 8, 5, 6, -1, -1, -1, -1}, series.frame(1).values);
        assertEquals(0.25, series.layout().interval());
        assertRefused(() -> read(write("b.dat", TECPLOT_BLOCKS.replace("4*-1", "3*-1"))), "b.dat", "cut short");
    }

    @Test
    void unevenTimesAreKeptInSeconds() throws IOException {
        Path file = write("a.csv", Stream.of("0", "0.5", "2.25").map(time -> SQUARE.replace("\n", "," + time + "\n"))
                .collect(Collectors.joining("", "x,y,u,v,t [h]\n", "")));
        try (Source source = PivImport.open(file, ImportOptions.DEFAULT, task)) {
            assertEquals(0, source.layout().interval());
            assertEquals(8100, source.getMetadata().timeline().getTime(2, 0));
        }
    }

    @Test
    void ignoresTheLocale() throws IOException {
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.of("tr", "TR"));
        try {
            new Vortex(true).check(read(write("a.dat", Program.DAVIS_10.text().toUpperCase(Locale.ROOT))), Status.GAP);
            assertTrue(log.toString().contains("0.5 x 0.25 mm"), log::toString);
        } finally {
            Locale.setDefault(usual);
        }
    }
}
