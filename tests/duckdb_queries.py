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

root = Path(__file__).resolve().parent.parent
logs = root / "examples/logs"
slowest_steps, frequent_failures = re.findall(r"```sql\n(.*?)```", (root / "docs/command.md").read_text(encoding="utf-8"), re.S)
# One log is read twice more, so that its failure is the most frequent.
jobs = subprocess.run([sys.argv[1], "summary", "--json", logs, logs / "gha.log", logs / "gha.log"], capture_output=True, check=True).stdout

with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    Path("jobs.jsonl").write_bytes(jobs)
    steps = duckdb.sql(slowest_steps).fetchall()
    failures = duckdb.sql(frequent_failures).fetchall()

medians = [median for *_, median in steps]
assert len(steps) == 10 and medians == sorted(medians, reverse=True) and medians[0] > 60, steps
assert failures[0][0] >= 3 and failures[0][1] == json.loads(jobs.splitlines()[-1])["causes"][0]["text"], failures
print("2 passed, 0 failed")
