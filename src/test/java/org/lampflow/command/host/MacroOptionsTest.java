package org.lampflow.command.host;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lampflow.command.CopyCommand;
import org.lampflow.task.LampException;

class MacroOptionsTest {
    private static LampCommand read(String line) {
        LampCommand command = new CopyCommand();
        MacroOptions.parseOptions(line, command);
        return command;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', value = {
        "patchsize=3|size|auto", "size=16.0|size|16", "SIZE=Auto|size|auto", "patchsize=0,05|patchsize|0.05",
        "patchsize=1E-3|patchsize|0.001", "flag size=2|flag|true", "flag=false|flag|false", "size=2|perframe|``",
        "perframe|perframe|true", "marks=Measured|marks|measured", "note=[a [1] size=2]|note|a [1] size=2",
        "note=[run [2] flag|note|run [2", "note=Ann's|note|Ann's", "note='a ''b'' ]'|note|a 'b' ]"})
    void readsValuesAsPeopleTypeThem(String line, String key, String expected) {
        assertEquals(expected, read(line).getOption(key).getText());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', value = {
        "sise=3|no key \"sise\"", "size=abc|whole number from 1 up", "size=1.5|whole number", "size=0|from 1 up",
        "size=1e12|whole number", "patchsize=NaN|must be a number", "patchsize=1d|must be a number",
        "patchsize=1,000|must be a number", "patchsize=1e999|must be a number", "size|needs a value",
        "size=2 size=3|given twice", "note=[a b|never closed", "note=a b|[brackets]", "marks=all|one of auto",
        "flag=maybe|true or false", "output=a.png|ends in .tif", "=3|no key"})
    void refusesWhatImageJWouldLetPass(String line, String cause) {
        String message = assertThrows(LampException.class, () -> read(line)).getMessage();
        assertTrue(message.contains(cause), message);
    }

    @Test
    void whatIsWrittenReadsBack() {
        String[] pieces = {"[", "]", " ", "'", "\"", "=", "\\", "flag", "size=2", "a", "\u00e9"};
        Random random = new Random(1);
        for (int trial = 0; trial < 3000; trial++) {
            LampCommand command = read("flag size=4");
            for (String key : new String[] {"input", "mask", "note"}) {
                StringBuilder value = new StringBuilder();
                random.ints(1 + random.nextInt(7), 0, pieces.length).forEach(i -> value.append(pieces[i]));
                command.getOption(key).setText(value.toString());
            }
            String line = MacroOptions.formatOptions(command.getOptions());
            LampCommand replay = read(line);
            command.getOptions().forEach(option -> assertEquals(option.getText(), replay.getOption(option.getKey())
                    .getText(), line));
        }
    }

    @Test
    void framesCountFromOneAndMustExist() {
        assertArrayEquals(new int[] {0, 1, 4, 7, 8}, ValueParser.parseFrames("1-2, 5,8 -", 9));
        for (String bad : new String[] {"0-3", "5-2", "1-10", "10-", "a", "1,,2"}) {
            assertThrows(LampException.class, () -> ValueParser.parseFrames(bad, 9), bad);
        }
    }
}
