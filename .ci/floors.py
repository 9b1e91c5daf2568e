#!/usr/bin/env python3
"""Fail when a cell of the score table is below its floor in floors.toml.

.ci/floors.py target/debug/cilog
"""

import os
import re
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
SCORE = HERE / "../../shared/score.py"


def read_table(text: str) -> dict[str, dict[str, int]]:
    """For each set, the number of right answers in each column."""
    header, *rows = (re.split(r"\s{2,}", line.strip()) for line in text.splitlines())
    return {
        name: {column: int(cell.split("/")[0]) for column, cell in zip(header, cells) if cell != "-"}
        for name, *cells in rows
    }


def score(name: str) -> list[str]:
    """The header of the score table, and the row of one set."""
    command = [sys.executable, "-B", str(SCORE), sys.argv[1], name]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()


def main() -> int:
    floors: dict[str, dict[str, int]] = tomllib.loads((HERE / "floors.toml").read_text(encoding="utf-8"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        scored = list(pool.map(score, floors))
    printed = "\n".join([scored[0][0], *(row for _, row in scored)])
    print(printed)
    table = read_table(printed)
    slipped = [
        f"{name}: {column} is {table.get(name, {}).get(column)}, below its floor of {floor}"
        for name, columns in floors.items()
        for column, floor in columns.items()
        if table.get(name, {}).get(column, 0) < floor
    ]
    print("\n".join(slipped) or "Every score holds its floor.")
    return 1 if slipped else 0


if __name__ == "__main__":
    sys.exit(main())
