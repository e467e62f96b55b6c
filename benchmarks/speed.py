"""Runs every benchmark of docs/speed.md in turn. It takes over an hour on two cores, and needs an idle machine."""
import argparse
import subprocess
import sys

from running import ROOT

SCRIPTS = ("versus_numpy.py", "import_speed.py", "import_memory.py", "analysis.py", "stitch.py speed scaling",
           "scaling.py frames points threads heap", "commands.py")
VIEWER = "mvn -q verify -Dtest=None -Dsurefire.failIfNoSpecifiedTests=false -Dit.test=ViewerBenchmark"


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    commands = [[sys.executable, *f"benchmarks/{script}".split()] for script in SCRIPTS] + [VIEWER.split()]
    failed = [command for command in commands if subprocess.run(command, cwd=ROOT).returncode]
    sys.exit("\n".join("Failed: " + " ".join(command) for command in failed) or None)


if __name__ == "__main__":
    main()
