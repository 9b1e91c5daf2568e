#!/usr/bin/env python3
"""Run the SQL blocks of docs/command.md in DuckDB, on what the command prints for the example logs.

tests/duckdb_queries.py target/release/cilog
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb

ROOT = Path(__file__).resolve().parent.parent


def main(cilog: str) -> None:
    logs = ROOT / "examples/logs"
    page = (ROOT / "docs/command.md").read_text(encoding="utf-8")
    slowest_steps, frequent_failures = re.findall(r"```sql\n(.*?)```", page, re.DOTALL)
    # One log is read four more times, so that its failure is the most frequent without a tie.
    command = [cilog, "summary", "--json", str(logs), *[str(logs / "gha.log")] * 4]
    jobs = subprocess.run(command, capture_output=True, check=True).stdout

    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("jobs.jsonl").write_bytes(jobs)
        steps = duckdb.sql(slowest_steps).fetchall()
        failures = duckdb.sql(frequent_failures).fetchall()

    medians = [median for *_, median in steps]
    assert len(steps) == 10 and medians == sorted(medians, reverse=True) and medians[0] > 60, steps
    repeated = json.loads(jobs.splitlines()[-1])["causes"][0]["text"]
    assert failures[0][0] >= 5 and failures[0][1] == repeated, failures
    print(f"The queries give {len(steps)} steps and {len(failures)} failures.")


if __name__ == "__main__":
    main(sys.argv[1])
