"""Each shape of secret goes through each of the package's outputs."""

import inspect
import random
import string
from pathlib import Path

import cilog
import pyarrow

SECRET = "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=36))


def job(text):
    lines = ["Current runner version: '2.1.0'", f"Complete job name: {text}", f"##[group]Run {text}"]
    lines += ["shell: /bin/sh -e {0}", "##[endgroup]", f"not ok 1 - logs in with {text}", f"# {text}"]
    lines += ["##[error]Process completed with exit code 1."]
    return "".join(f"2025-01-02T03:04:05.0000000Z {line}\n" for line in lines).encode()


def pushed(log, **options):
    summarizer = cilog.Summarizer(**options)
    summarizer.push(log)
    return summarizer.finish()


def tables(log, **options):
    names = "jobs", "steps", "problems", "tests"
    return [pyarrow.table(cilog.table(log, name, **options)).to_pylist() for name in names]


OUTPUTS = {
    "summarize": cilog.summarize,
    "jobs": lambda log, **options: list(cilog.jobs(log, **options)),
    "context": cilog.context,
    "diff": lambda log, **options: cilog.diff(b"baked\n", log, **options),
    "table": tables,
    "Summarizer": pushed,
}


def test_every_function_but_records_is_tried():
    functions = {name for name in cilog.__all__ if inspect.isfunction(getattr(cilog, name))}
    assert functions - OUTPUTS.keys() == {"records"}


def test_no_output_has_a_secret_unless_it_is_asked_for():
    shapes = Path("tests/cases/secret-shapes.txt").read_text().splitlines()
    for shape in (shape for shape in shapes if not shape.startswith("#")):
        log = job(shape.replace("{}", SECRET))
        for name, output in OUTPUTS.items():
            assert SECRET[-8:] not in str(output(log)), (name, shape)
            assert SECRET in str(output(log, show_secrets=True)), (name, shape)
