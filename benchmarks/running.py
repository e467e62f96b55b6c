"""Runs whole processes, takes their time and peak memory, and prints Markdown tables."""
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAMP = os.environ.get("LAMP_COMMAND", ROOT / "lamp")


@dataclass
class Cost:
    seconds: float
    megabytes: float  # peak resident memory
    output: str = ""

    def __add__(self, later):
        return Cost(self.seconds + later.seconds, max(self.megabytes, later.megabytes), self.output + later.output)

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def run_process(command, environment=None):
    """A failure ends the benchmark with the command's own output."""
    command = [str(word) for word in command]
    # Linux reports a child of this process as at least as large as this process, so GNU time stands between.
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", "-o", report.name, *command], env=environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        seconds = time.perf_counter() - start
        if done.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{done.stdout}")
        return Cost(seconds, int(report.read()) / 1024, done.stdout)


def run_lamp(*arguments, **variables):
    return run_process([LAMP, *arguments], {**os.environ, **variables})


def time_macro(setup, statement, directory, *java_options):
    """Times one macro statement in a fresh ImageJ under Xvfb, on the jars of the shell command."""
    settings = run_lamp("--version", LAMP_JAVA_OPTIONS="-XshowSettings:properties").output
    jars = re.findall(r"/.*\.jar", re.search(r"java\.class\.path =(.*?)java\.class\.version", settings, re.S)[1])
    home = next(Path(jar).parent.parent for jar in jars if Path(jar).name.startswith("LAMP_"))
    macro = directory / "job.ijm"
    macro.write_text(f'{setup} start = getTime(); {statement} print("milliseconds " + (getTime() - start));')
    cost = run_process(["xvfb-run", "-a", "java", *java_options, f"-Dplugins.dir={home}", "-cp", os.pathsep.join(jars),
                "ij.ImageJ", "-port0", "-batch", macro])
    # ImageJ exits with 0 also where the macro was stopped.
    ended = re.search(r"milliseconds (\d+)", cost.output)
    if not ended:
        sys.exit(f"{macro.read_text()} failed:\n{cost.output}")
    return Cost(int(ended[1]) / 1000, cost.megabytes)


def select_median(costs):
    return sorted(costs, key=lambda cost: cost.seconds)[len(costs) // 2]


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*headings):
    print()
    print_row(*headings)
    print_row(*["---"] * len(headings))


def describe_machine():
    """Also builds the project if it has to, so that no timing includes that."""
    version = run_lamp("--version").output.strip().splitlines()[-1]
    details = Path("/proc/cpuinfo")
    model = details.exists() and re.search(r"model name\s*: (.*)", details.read_text())
    java = run_process(["java", "-version"]).output.splitlines()[0]
    print(f"{version}; {model[1] if model else platform.machine()}, {os.cpu_count()} cores; {java}", flush=True)


def select_names(parser, requested, known):
    """The names requested for, or all of them."""
    for name in requested or []:
        if name not in known:
            parser.error(f"{name} is not one of: {', '.join(known)}")
    return requested or list(known)
