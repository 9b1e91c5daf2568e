#!/usr/bin/env python3
"""Read `cilog tests --junit` of the real runs with junitparser, and hold it against the JSON.

tests/junit_reader.py target/release/cilog
"""

import json
import subprocess
import sys
from pathlib import Path

from junitparser import JUnitXml

ROOT = Path(__file__).resolve().parent.parent


def main(cilog: str) -> None:
    command = [cilog, "tests", *map(str, sorted(ROOT.glob("cilog-formats/tools/tests/runs/*/*.log")))]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    xml = subprocess.run([*command, "--junit"], capture_output=True, check=True).stdout
    wanted = [(it["id"], it["status"].replace("flaky", "passed")) for it in map(json.loads, lines)]
    cases = [case for suite in JUnitXml.fromstring(xml) for case in suite]
    # Vitest's unhandled error fails a job and no test, so that job has a case of its own.
    jobs = [(Path(case.name).name, case.is_passed) for case in cases if case.classname == "job"]
    assert jobs == [("unhandled.log", False)], jobs
    cases = [case for case in cases if case.classname != "job"]
    seen = [(it.name, "skipped" if it.is_skipped else "passed" if it.is_passed else "failed") for it in cases]
    assert wanted and seen == wanted, set(seen) ^ set(wanted)
    print(f"junitparser reads {len(seen)} results.")


if __name__ == "__main__":
    main(sys.argv[1])
