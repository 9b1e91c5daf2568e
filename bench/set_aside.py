#!/usr/bin/env python3
"""Score the corpus's set `fresh` in two parts: the logs that rules may be tuned on, and a third that is set aside.

    bench/set_aside.py target/release/cilog           the totals of both parts, and the misses of the first
    bench/set_aside.py --list                         the files that are set aside

A repository is set aside by a hash of its name, with all of its logs. Its misses are never printed.
"""

import csv
import hashlib
import runpy
import sys
from pathlib import Path

SHARED = Path(__file__).resolve().parent / "../../shared"


def read_tsv(name: str) -> list[dict[str, str]]:
    with (SHARED / "corpus" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def files_set_aside() -> set[str]:
    sources = [row for row in read_tsv("sources.tsv") if row["file"].startswith("fresh/")]
    repositories = sorted(
        {row["repo"] for row in sources}, key=lambda name: hashlib.sha256(name.encode()).digest()
    )
    aside = set(repositories[: len(repositories) // 3])
    return {row["file"] for row in sources if row["repo"] in aside}


def main() -> None:
    aside = files_set_aside()
    if sys.argv[1] == "--list":
        print("\n".join(sorted(aside)))
        return
    scorer = runpy.run_path(str(SHARED / "score.py"))
    labels = [
        {**label, "set": "set aside" if label["file"] in aside else "tuned on"}
        for label in read_tsv("labels.tsv")
        if label["set"] == "fresh"
    ]
    results = list(scorer["score_labels"](sys.argv[1], labels, SHARED / "corpus"))
    for part, file, (column, has_passed, seen) in results:
        if part == "tuned on" and not has_passed:
            print(f"{file}: {column}: {seen}")
    scorer["print_table"](results)


if __name__ == "__main__":
    main()
