#!/usr/bin/env python3
"""Write made-up GitHub logs of a project's last weeks, to try `cilog report` on.

    examples/history.py FOLDER [RUNS]

They have a flaky test, one that broke and was mended, an outage, a step that became slower, and an outlier.
"""

import random
import sys
from datetime import datetime, timedelta
from pathlib import Path

TESTS = ["test_knead", "test_rise", "test_bake", "test_slice"]


def steps(job: str, run: int, runs: int, rng: random.Random) -> list[tuple[str, float, list[str]]]:
    """Each step's command, seconds and output. The last has failed if its output ends in an error mark."""
    part, failed = run / runs, ["##[error]Process completed with exit code 1."]
    fetch = ["Successfully installed flour-1.2.0"]
    if 0.40 <= part < 0.45:
        fetch = ["curl: (6) Could not resolve host: mill.example.com", *failed]
    if job == "lint":
        found = ["oven.py:3:1: F401 'salt' imported but unused", *failed] if rng.random() < 0.08 else []
        return [("./fetch", 8, fetch), ("flake8", 300 if run == runs // 2 else 12, found)]
    is_flaky, is_broken = run % 14 == 5, 0.20 <= part < 0.30
    failing = ["test_rise"] * is_flaky + ["test_slice"] * is_broken
    output = [
        "=== test session starts ===",
        *(f"test_oven.py::{it} {'FAILED' if it in failing else 'PASSED'}" for it in TESTS),
    ]
    output += [
        "=== short test summary info ===",
        *(f"FAILED test_oven.py::{it} - AssertionError: {it[5:]} took too long" for it in failing),
    ]
    output += (
        [f"=== {len(failing)} failed, {4 - len(failing)} passed in 9.00s ===", *failed]
        if failing
        else ["=== 4 passed in 9.00s ==="]
    )
    return [("./fetch", 8, fetch), ("make", 60 if part >= 0.7 else 20, []), ("pytest -v", 30, output)]


def log(job: str, run: int, runs: int, rng: random.Random) -> str:
    time = datetime(2025, 3, 1) + timedelta(days=30 * run / runs)
    # Each commit is built twice, but for those around the broken test.
    commit = f"{run if 0.18 <= run / runs < 0.32 else run // 2 * 2:040x}"
    head = [
        "Current runner version: '2.323.0'",
        f"Complete job name: {job}",
        "##[group]Run actions/checkout@v4",
        "##[endgroup]",
    ]
    lines = [
        (time, it)
        for it in [
            *head,
            "Syncing repository: example/bakery",
            "[command]/usr/bin/git log -1 --format=%H",
            commit,
        ]
    ]
    for command, seconds, output in steps(job, run, runs, rng):
        lines += [
            (time, it)
            for it in [f"##[group]Run {command}", command, "shell: /usr/bin/bash -e {0}", "##[endgroup]"]
        ]
        time += timedelta(seconds=seconds * rng.uniform(0.8, 1.2))
        lines += [(time, it) for it in output]
        if output and output[-1].startswith("##[error]"):
            break
    return "".join(
        f"{at:%Y-%m-%dT%H:%M:%S.%f}0Z {text}\n"
        for at, text in [*lines, (time, "Cleaning up orphan processes")]
    )


def main(folder: Path, runs: int) -> None:
    rng = random.Random(1)
    folder.mkdir(parents=True, exist_ok=True)
    for run in range(runs):
        for job in "test", "lint":
            (folder / f"{job}-{run}.log").write_text(log(job, run, runs, rng), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 120)
