"""Times the import of a directory of text files here and with numpy.loadtxt, and compares their peak memory.

Both read every file and save the series as an .npy. Times are of whole processes, run in turn on files that are in
the system's cache, and the median run is shown. Use an idle machine.
"""
import argparse
import io
import os
import sys
import tempfile
from pathlib import Path

import numpy as np

from running import describe_machine, print_header, print_row, run_lamp, run_process, select_median, select_names

WIDTH, HEIGHT, DISTINCT = 100, 70, 20
# The header, the format of a row, and the code of a good vector. Each goes along the rows from the top.
FORMATS = {
    "tsi": (f'TITLE="run" VARIABLES="X mm", "Y mm", "U m/s", "V m/s", "CHC", ZONE I={WIDTH}, J={HEIGHT}, F=POINT',
            "%.6f, %.6f, %.6f, %.6f, %d", [1]),
    "openpiv": ("# x\ty\tu\tv\tflags\tmask", "\t".join(["%.4e"] * 6), [0, 0]),
    "plain": ("x,y,u,v", "%.5g,%.5g,%.5g,%.5g", []),
}
LOADTXT = f"""
import sys
from pathlib import Path
import numpy as np
files = sorted(Path(sys.argv[1]).iterdir())
series = np.empty((len(files), 2, {HEIGHT}, {WIDTH}), np.float32)
for frame, file in zip(series, files):
    frame[:] = np.loadtxt(file, skiprows=1, delimiter=sys.argv[3] or None)[:, 2:4].T.reshape(frame.shape)
np.save(sys.argv[2], series)
"""

def write(directory, name, files):
    header, row_format, good = FORMATS[name]
    y, x = 0.3125 * np.mgrid[HEIGHT:0:-1, 1:WIDTH + 1].reshape(2, -1)
    random = np.random.default_rng(0)
    texts = []
    for _ in range(DISTINCT):
        text = io.StringIO()
        columns = [x, y, *random.normal(size=(2, x.size)), *(np.full(x.size, code) for code in good)]
        np.savetxt(text, np.column_stack(columns), row_format, header=header, comments="")
        texts.append(text.getvalue())
    directory.mkdir()
    for index in range(files):
        (directory / f"B{index:05}.txt").write_text(texts[index % DISTINCT])

def timed(start):
    """The cost of a run, with the processor time that it took on all cores."""
    before = os.times()
    cost = start()
    after = os.times()
    cost.processor = after.children_user + after.children_system - before.children_user - before.children_system
    return cost

def race(name, files, runs):
    with tempfile.TemporaryDirectory() as scratch:
        directory, ours, theirs = (Path(scratch, part) for part in ("vectors", "ours.npy", "theirs.npy"))
        write(directory, name, files)
        delimiter = "," if "," in FORMATS[name][1] else ""
        numpy_costs, own_costs = [], []
        for _ in range(runs):
            numpy_costs.append(timed(lambda: run_process([sys.executable, "-c", LOADTXT, directory, theirs,
                                                          delimiter])))
            own_costs.append(timed(lambda: run_lamp("import", "--input", directory, "--output", ours)))
        if not np.array_equal(np.load(ours), np.load(theirs)):
            sys.exit(f"{name}: the two imports differ")
        numpy, own = select_median(numpy_costs), select_median(own_costs)
        print_row(f"{name}: {files} files of {WIDTH * HEIGHT} vectors", f"{ours.stat().st_size / 2**20:.0f} MB", numpy,
                  own,
            f"{numpy.seconds / own.seconds:.1f}", f"{numpy.processor:.2f} s, {own.processor:.2f} s")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("formats", nargs="*", help=", ".join(FORMATS))
    parser.add_argument("--files", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    names = select_names(parser, arguments.formats, FORMATS)
    describe_machine()
    print_header("Folder", "Result", "numpy.loadtxt", "LAMP", "Times as fast", "Processor time: NumPy, LAMP")
    for chosen in names:
        race(chosen, arguments.files, arguments.runs)
