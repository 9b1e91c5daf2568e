#!/usr/bin/env python3
"""Measure `cilog diff` on the corpus's labelled pairs, against masking digits.

bench/new_lines.py target/release/cilog ../shared/corpus
"""

import csv
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def texts(cilog: str, log: Path) -> dict[int, str]:
    """Each cleaned line, without its stamp."""
    printed = subprocess.run(
        [cilog, "parse", "--format", "plain", log], capture_output=True, check=True
    ).stdout
    return {
        it["line"]: re.sub(r"^\d{4}-\d\d-\d\dT\S+Z ?", "", it["text"])
        for it in map(json.loads, printed.splitlines())
    }


def measure(cilog: str, green: Path, red: Path, ranges: str) -> list[int]:
    """The labelled lines; then for cilog and for masking, how many lines are new, and how many of those are labelled."""
    bounds = (part.split("-") for part in ranges.split(","))
    lines = {number: text for number, text in texts(cilog, red).items() if text.strip()}
    labelled = {line for ends in bounds for line in range(int(ends[0]), int(ends[-1]) + 1)} & lines.keys()
    known = {re.sub(r"\d+", "0", text) for text in texts(cilog, green).values()}
    masking = {number for number, text in lines.items() if re.sub(r"\d+", "0", text) not in known}
    printed = subprocess.run([cilog, "diff", "--json", green, red], capture_output=True, check=True).stdout
    ours = set(json.loads(printed.splitlines()[0])["new_lines"])
    return [len(labelled), len(ours), len(ours & labelled), len(masking), len(masking & labelled)]


def main(cilog: str, corpus: Path) -> int:
    with (corpus / "labels.tsv").open(encoding="utf-8") as file:
        labels = [
            it for it in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if it["cause_lines"]
        ]
    pairs = [
        (green, corpus / it["file"], it["cause_lines"])
        for it in labels
        for ending in (".pass.log", "-ok.log")
        if it["set"] in ("actions", "jenkins")
        and (green := corpus / it["file"].replace(".log", ending)).exists()
    ]
    with ThreadPoolExecutor(2) as pool:
        counts = list(pool.map(lambda pair: measure(cilog, *pair), pairs))
    labelled, ours, ours_held, masking, masking_held = map(sum, zip(*counts))
    print(f"{len(pairs)} pairs, {labelled} labelled lines")
    print(f"cilog diff: {ours} new lines, which hold {ours_held / labelled:.1%} of them")
    print(f"masking:    {masking} new lines, which hold {masking_held / labelled:.1%}")
    return int(ours_held < 0.9 * labelled or ours >= masking)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
