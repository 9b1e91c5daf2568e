#!/usr/bin/env python3
"""Time `cilog report`, and the Python package's tables if it is installed, against `summary --json` on many made-up logs.

    bench/many_logs.py target/release/cilog [LOGS]

It needs GNU time, and for the tables pyarrow.
"""

import importlib.util
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 5
TABLE = "import sys, cilog, pyarrow\nfor _ in pyarrow.RecordBatchReader.from_stream(cilog.table(sys.argv[1])): pass"


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    timed = ["time", "--format", "%e %M", *command]
    run = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True)
    seconds, kilobytes = run.stderr.splitlines()[-1].split()
    return float(seconds), int(kilobytes) * 1024 / 1e6


def main(cilog: str, logs: str = "100000") -> None:
    commands = {"summary --json": [cilog, "summary", "--json"], "report": [cilog, "report"]}
    if importlib.util.find_spec("cilog"):
        commands["cilog.table"] = [sys.executable, "-c", TABLE]
    history = Path(__file__).parent.parent / "examples/history.py"
    for count in (int(logs) // 10, int(logs)):
        with tempfile.TemporaryDirectory() as folder:
            # A run has two jobs.
            subprocess.run([sys.executable, history, folder, str(count // 2)], check=True)
            rounds = [[measure([*command, folder]) for command in commands.values()] for _ in range(ROUNDS)]
        for index, name in enumerate(commands):
            ratio = statistics.median(it[index][0] / it[0][0] for it in rounds)
            seconds, peak = (statistics.median(figures) for figures in zip(*(it[index] for it in rounds)))
            print(f"{count:>7} logs  {name:<15}{seconds:6.2f} s  {ratio:.2f} x  {peak:4.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
