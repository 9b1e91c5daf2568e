#!/usr/bin/env python3
"""Hold the records of some logs against `cilog formats NAME --json`, and their summaries against the schema, with jsonschema-rs.

tests/schema_validator.py target/release/cilog examples/logs
"""

import functools
import json
import subprocess
import sys
from pathlib import Path

import jsonschema_rs


def main(cilog, *paths):
    @functools.cache
    def validator(name):
        schema = json.loads(subprocess.check_output([cilog, "formats", name, "--json"]))
        return jsonschema_rs.Draft202012Validator(schema, validate_formats=True)

    count, refuted = 0, set()
    with subprocess.Popen([cilog, "parse", *paths], stdout=subprocess.PIPE) as parse:
        for count, line in enumerate(parse.stdout, 1):
            record = json.loads(line)
            schema = validator(record["format"])
            schema.validate(record)
            if record["fields"] and (record["format"], record["kind"]) not in refuted:
                refuted.add((record["format"], record["kind"]))
                assert not schema.is_valid(record | {"fields": {key: [[]] for key in record["fields"]}}), (
                    record
                )
    assert count and refuted and parse.returncode == 0
    print(f"{count} records are valid, and a wrong type is not in any of {len(refuted)} kinds.")

    schema = json.loads((Path(__file__).parent / "../docs/summary.schema.json").read_text())
    summaries = jsonschema_rs.Draft202012Validator(schema, validate_formats=True)
    jobs = [
        json.loads(line)
        for line in subprocess.check_output([cilog, "summary", "--json", *paths]).splitlines()
    ]
    for job in jobs:
        summaries.validate(job)
    assert not summaries.is_valid(jobs[0] | {"outcome": "burnt"})
    print(f"{len(jobs)} summaries are valid.")


if __name__ == "__main__":
    main(*sys.argv[1:])
