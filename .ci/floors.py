#!/usr/bin/env python3
"""Fail when a cell of the score table is below its floor in floors.toml.

    .ci/floors.py target/release/cilog
"""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
SCORE = HERE / "../../shared/score.py"


def read_table(text: str) -> dict[str, dict[str, int]]:
    """For each set, the number of right answers in each column."""
    header, *rows = (re.split(r"\s{2,}", line.strip()) for line in text.splitlines())
    return {name: {column: int(cell.split("/")[0]) for column, cell in zip(header, cells) if cell != "-"} for name, *cells in rows}


def main() -> int:
    printed = subprocess.run([sys.executable, "-B", SCORE, sys.argv[1]], capture_output=True, text=True, check=True).stdout
    print(printed, end="")
    table = read_table(printed)
    floors: dict[str, dict[str, int]] = tomllib.loads((HERE / "floors.toml").read_text(encoding="utf-8"))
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
