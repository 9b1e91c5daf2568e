#!/usr/bin/env python3
"""Runs `parse` and `summary` on extreme inputs, and fails past 20 seconds or 256 MB, or a case's own bound.

Each run must also end with the right status, and name each limit that it passes exactly once.
Prints a Markdown table. Needs GNU time, as a child of Python would inherit Python's peak memory.
"""

import argparse
import gzip
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path

SECONDS = 20
MEGABYTES = 256
MILLION = 1_000_000
EXAMPLES = Path(__file__).resolve().parent.parent / "examples" / "logs"

GHA = "2025-03-14T09:27:00.0000000Z "
COPR = "[2025-06-17 09:12:47,204][  INFO][PID:51302] "
LUCI = "[09:14:03.915] "
WORKER = "[taskcluster 2025-03-04T10:15:01.000Z] "
TASK = "[task 2025-03-04T10:15:01.000Z] "
PREFIXES = {"gha": GHA, "copr": COPR, "luci": LUCI, "taskcluster": TASK}

LIMITS = {
    "line": "a line is longer than the limit",
    "record": "a record is longer than the limit",
    "depth": "nests deeper than the limit",
    "steps": "more steps than the limit",
    "problems": "more problems than the limit",
}
READING_LIMITS = {"line", "record", "depth"}

STEPS = {
    "gha": GHA + "##[group]Run make part{0}\n" + GHA + "##[endgroup]\n",
    "gha-cli": "test (stable)\tPart {0}\t" + GHA + "ok\n",
    "copr-live": "Start: part {0}\nFinish: part {0}\n",
    "luci-annotations": "@@@STEP_CURSOR@part {0}@@@\n@@@STEP_STARTED@@@\n@@@STEP_CLOSED@@@\n",
    "taskcluster": WORKER + "Executing command {0}: make\n",
    "jenkins": "[Pipeline] stage\n[Pipeline] {{ (part {0})\n[Pipeline] sh\n[Pipeline] }}\n[Pipeline] // stage\n",
    "buildkite": "--- part {0}\n",
    "travis": "travis_fold:start:part.{0}\r\x1b[0K$ make\ntravis_fold:end:part.{0}\r\x1b[0K\n",
}

# Each opens a diagnostic that never ends, so a grammar may look far ahead from every line.
UNFINISHED = {
    "Python tracebacks": 'Traceback (most recent call last):\n  File "a.py", line 1, in f\n    f()\n',
    "Python frames": '  File "a.py", line 1, in f\n',
    "pytest sections": "____ test_a ____\n",
    "rustc errors": "error[E0308]: mismatched types\n  |\n",
    "Rust tests": "---- a::b stdout ----\n",
    "C includes": "In file included from a.h:1,\n                 from b.h:2,\n",
    "Go tests": "=== RUN   TestA\n    --- FAIL: TestA/b (0.00s)\n",
    "GoogleTest runs": "[ RUN      ] A.B\n",
    "Java stacks": "Caused by: java.io.IOException: a\n\tat a.B.c(B.java:1)\n",
    "Node stacks": "    Error: a\n    at f (a.js:1:1)\n",
    "Jest failures": "  ● a › b\n\n",
    "Maven errors": "[ERROR] a\n",
    "Ninja failures": "FAILED: a.o\n",
    "CMake errors": "  CMake Error at a.txt:1 (b):\n",
}


@dataclass(frozen=True)
class Case:
    name: str
    write: Callable[[Path], None]
    # The limits that it passes. None leaves that to the tools, as long as none is named twice.
    limits: tuple[str, ...] | None = ()
    status: int = 0
    jobs: int = 1
    megabytes: int = MEGABYTES
    # What is run in place of `summary`.
    command: str = "summary"


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    status: int
    messages: list[str]


def log(example: str, body: Callable[[], Iterable[str]]) -> Callable[[Path], None]:
    """An example log, with the body put in after its first line."""

    def write(path: Path) -> None:
        first, rest = (EXAMPLES / f"{example}.log").read_bytes().decode().split("\n", 1)
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(chain([first, "\n"], body(), [rest]))

    return write


def numbered(template: str, count: int = MILLION) -> Callable[[], Iterable[str]]:
    return lambda: map(template.format, range(count))


def repeated(text: str, count: int, before: str = "", after: str = "") -> Callable[[], Iterable[str]]:
    return lambda: chain([before], repeat(text, count), [after])


def word(number: int) -> str:
    """Errors that differ only in a number count as the same, so this spells one in letters."""
    return str(number).translate(str.maketrans("0123456789", "ghijklmnop"))


def errors(prefix: str, count: int = MILLION) -> Callable[[], Iterable[str]]:
    return lambda: (f"{prefix}error[E0425]: cannot find value {word(n)}\n" for n in range(count))


def jobs_of_errors() -> Iterator[str]:
    for job in range(998):
        yield from errors(f"job {job}\tBuild\t{GHA}", 1000)()


def zeros(path: Path) -> None:
    with gzip.open(path, "wb", compresslevel=1) as file:
        file.writelines(repeat(bytes(MILLION), 2000))


def nested_gzip(path: Path) -> None:
    """90 GB of lines in about 2 KB."""
    packed = gzip.compress((GHA + "ok\n").encode() * 312_500)
    for copies in [100, 90, 1]:
        packed = gzip.compress(packed * copies)
    path.write_bytes(packed)


def zip_of_failures(path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(10_000):
            wide = f"{word(number)} " * 400
            lines = [
                f"Complete job name: {wide}",
                *[wide] * 20,
                "##[error]Process completed with exit code 1.",
            ]
            archive.writestr(f"{number}.log", "".join(f"{GHA}{line}\n" for line in lines))


def folder(path: Path) -> None:
    path.mkdir()
    logs = [example.read_bytes() for example in sorted(EXAMPLES.glob("*.log"))]
    for number in range(10_000):
        (path / f"{number}.log").write_bytes(logs[number % len(logs)])


def long_text() -> Iterator[Case]:
    for system, prefix in PREFIXES.items():
        line = log(system, repeated("x" * MILLION, 200, prefix, "\n" + prefix + "ok\n"))
        yield Case(f"one line of 200 MB, {system}", line, ("line",))
        words = log(system, repeated(prefix + "x" * 500_000 + "\n", 200))
        yield Case(f"200 words of 500 KB, {system}", words)
    keywords = GHA + "error:FAILED:Exception:panicked:fatal:Traceback:a.c" * 9_800 + "\n"
    yield Case("200 words of 500 KB, of error keywords", log("gha", repeated(keywords, 200)), None)
    short = GHA + "ErrorFAILEDerrorException" * 79 + "\n"
    yield Case("50,000 words of 2 KB, of error keywords", log("gha", repeated(short, 50_000)), None)
    for system in ["gha", "copr", "luci"]:
        record = repeated("x" * 99 + "\n", MILLION, PREFIXES[system] + "text\n")
        yield Case(f"a record of 100 MB, {system}", log(system, record), ("record",))


def many_things() -> Iterator[Case]:
    for system, step in STEPS.items():
        yield Case(f"a million steps, {system}", log(system, numbered(step)), ("steps",))
    for system, prefix in {"gha": GHA, "copr-live": "", "taskcluster": TASK}.items():
        yield Case(f"a million errors, {system}", log(system, errors(prefix)), ("problems",))
        equal = repeated(prefix + "error[E0308]: mismatched types\n", MILLION)
        yield Case(f"a million equal errors, {system}", log(system, equal))
    marked = log("gha", errors(GHA + "##[error]"))
    yield Case("a million errors, marked by gha", marked, ("problems",))
    jobs = log("gha-cli", numbered("job {0}\tBuild\t" + GHA + "ok\n"))
    yield Case("a million jobs, gha-cli", jobs, ())
    spread = log("gha-cli", jobs_of_errors)
    yield Case("1,000 errors in each of 998 jobs, gha-cli", spread, ("problems",), jobs=998)


def cases() -> Iterator[Case]:
    yield from long_text()
    yield from many_things()
    nested = '{"a":' * 100_000 + "1" + "}" * 100_000 + "\n"
    for system, opening in {
        "copr": COPR + "Sending build state back to frontend: ",
        "luci": LUCI + "Scheduled build:\n",
        "taskcluster": TASK + "PERFHERDER_DATA: ",
    }.items():
        yield Case(f"JSON 100,000 deep, {system}", log(system, repeated(nested, 1, opening)), ("depth",))
    for name, text in UNFINISHED.items():
        lines = repeated(text, MILLION // text.count("\n"))
        yield Case(f"a million lines of unfinished {name}", log("copr-live", lines), None)
    yield Case("ten million empty lines", log("taskcluster", repeated("\n" * 1000, 10_000)))
    yield Case("2 GB of zeros in gzip", zeros, status=2)
    yield Case("90 GB in nested gzip", nested_gzip, status=2)
    yield Case("a zip of 10,000 different failures", zip_of_failures, megabytes=64)
    steps = log("gha-cli", numbered("test (stable)\t{0} " + "x" * 2000 + "\t" + GHA + "ok\n", 9_990))
    for trace in ["otlp", "chrome"]:
        yield Case(f"10,000 long steps, as {trace}", steps, megabytes=64, command=f"trace --to {trace}")
    results = log("copr-live", numbered("tests/test_oven.py::test_bake[{0}] PASSED     [ 50%]\n"))
    for command in ["tests", "tests --junit"]:
        yield Case(f"a million results, as {command}", results, megabytes=128, command=command)
    yield Case("a folder of 10,000 logs", folder)


def run(binary: Path, command: str, path: Path, is_cpu_time: bool) -> Run:
    figures, patience = path.with_name("figures"), SECONDS * (30 if is_cpu_time else 3)
    timed = ["time", "-qf", "%e %U %S %M", "-o", str(figures), "timeout", str(patience)]
    done = subprocess.run(
        [*timed, str(binary), *command.split(), str(path)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        check=False,
    )
    wall, user, system, kibibytes = map(float, figures.read_text().split())
    seconds = user + system if is_cpu_time else wall
    return Run(seconds, kibibytes * 1024 / MILLION, done.returncode, done.stderr.splitlines())


def faults(case: Case, command: str, path: Path, result: Run) -> Iterator[str]:
    if result.seconds > SECONDS:
        yield f"takes over {SECONDS} s"
    if result.megabytes > case.megabytes:
        yield f"takes over {case.megabytes} MB"
    if result.status != case.status:
        yield f"ends with status {result.status}"
    place = re.compile(rf"cilog: {re.escape(str(path))}: line \d+: ")
    for limit, words in LIMITS.items():
        count = sum(words in it and bool(place.match(it)) for it in result.messages)
        is_passed = limit in (case.limits or ()) and (command != "parse" or limit in READING_LIMITS)
        allowed = [0, 1] if case.limits is None else [case.jobs * is_passed]
        if count not in allowed:
            yield f"has {count} messages about the limit on {limit}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a release build of cilog")
    parser.add_argument("--only", default="", metavar="REGEX", help="the inputs to run, by name")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    args = parser.parse_args()
    chosen = [case for case in cases() if re.search(args.only, case.name)]
    found = [] if chosen else ["no input has such a name"]
    print("| Input | `parse` s | MB | `summary` s | MB |\n|---|--:|--:|--:|--:|")
    for case in chosen:
        with tempfile.TemporaryDirectory() as temporary:
            path, cells = Path(temporary) / "input", [case.name]
            case.write(path)
            for command in ["parse", case.command]:
                result = run(args.binary.resolve(), command, path, args.cpu)
                cells += [f"{result.seconds:.2f}", f"{result.megabytes:.0f}"]
                found += [f"{case.name}: {command} {it}" for it in faults(case, command, path, result)]
        print(f"| {' | '.join(cells)} |", flush=True)
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
