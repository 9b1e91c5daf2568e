import json
from datetime import datetime, time
from pathlib import Path

import cilog
import duckdb
import polars
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

TABLES = ["jobs", "steps", "problems", "tests"]


def same(arrow, json_value):
    """Whether a value of a table says what the JSON does."""
    if isinstance(arrow, datetime):
        return arrow.isoformat(timespec="microseconds")[:26] == json_value[:26]
    if isinstance(arrow, time):
        return arrow.isoformat(timespec="microseconds") == json_value[:15]
    if isinstance(arrow, dict):
        return all(same(value, json_value.get(key)) for key, value in arrow.items())
    if isinstance(arrow, list):
        return len(arrow) == len(json_value) and all(map(same, arrow, json_value))
    if isinstance(arrow, str) and not isinstance(json_value, str):
        return json.loads(arrow) == json_value
    return arrow == (
        float(json_value) if isinstance(json_value, str) and isinstance(arrow, (int, float)) else json_value
    )


def rows(stream):
    return [row for batch in pa.RecordBatchReader.from_stream(stream) for row in batch.to_pylist()]


def test_the_tables_hold_what_the_json_does(logs, command):
    jobs = command("summary", "--json", logs)
    for row, job in zip(rows(cilog.table(logs, "jobs")), jobs, strict=True):
        others = row.pop("other_facts")
        assert row["facts"] is not None and row.keys() == job.keys() - {"schema", "steps", "problems"}
        assert {key for key, value in row["facts"].items() if value is not None} | {
            it["key"] for it in others
        } == job["facts"].keys()
        assert same(row, job), row["source"]
    parts = {
        name: [{"source": job["source"], "part": job["part"], **it} for job in jobs for it in job[name]]
        for name in ("steps", "problems")
    }
    for name, wanted in {**parts, "tests": command("tests", logs)}.items():
        for row, item in zip(rows(cilog.table(logs, name)), wanted, strict=True):
            row.pop("cause_rank", None)
            assert row.keys() == item.keys() and same(row, item), row


def test_records_have_a_typed_column_for_each_field(command):
    for path in [*Path("examples/logs").iterdir(), "examples/logs"]:
        for row, record in zip(rows(cilog.records(path)), command("parse", path), strict=True):
            fields = {
                f"field_{key}" if key in record else key: value for key, value in record.pop("fields").items()
            }
            assert same(row, record | fields) and fields.keys() <= row.keys(), (row, fields)
    schema = pa.table(cilog.records("examples/logs/gha.log")).schema
    assert [str(schema.field(it).type) for it in ("time", "exit_code", "labels")] == [
        "timestamp[us, tz=UTC]",
        "int64",
        "list<item: string>",
    ]


def test_a_format_that_begins_inside_a_file_loses_no_field():
    joined = b"".join(Path(f"examples/logs/{it}.log").read_bytes() for it in ("travis", "gha"))
    assert '{"exit_code":101}' in pa.table(cilog.records(joined))["other_fields"].to_pylist()


@pytest.mark.parametrize("name", [*TABLES, "records"])
def test_each_library_reads_a_stream_and_writes_parquet(name, tmp_path):
    stream = cilog.records("examples/logs") if name == "records" else cilog.table("examples/logs", name)
    whole = pa.table(stream)
    whole.validate(full=True)
    pq.write_table(whole, tmp_path / "a.parquet")
    polars.DataFrame(stream).write_parquet(tmp_path / "b.parquet")
    duckdb.sql("select * from stream").write_parquet(str(tmp_path / "c.parquet"))
    assert whole.num_rows > 0 and {pq.read_table(it).shape for it in tmp_path.iterdir()} == {whole.shape}


def test_the_schema_does_not_depend_on_the_logs_and_is_in_the_manual():
    manual = (
        Path("docs/python.md").read_text()
        + Path("docs/command.md").read_text()
        + Path("docs/tests.md").read_text()
    )
    for name in TABLES:
        schema = pa.table(cilog.table([], name)).schema
        assert schema == pa.table(cilog.table("examples/logs", name)).schema
        assert [it for it in schema.names if f"`{it}`" not in manual] == []


def test_an_unreadable_file_is_raised_or_reported():
    sources, errors = ["missing.log", "examples/logs/gha.log"], []
    with pytest.raises(OSError, match="missing.log"):
        pa.table(cilog.table(sources))
    assert pa.table(cilog.records(sources, on_error=errors.append)).num_rows > 50
    assert [it.source for it in errors] == ["missing.log"]
