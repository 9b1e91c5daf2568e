import os
import shutil
import sys
from collections import Counter
from pathlib import Path

import cilog
import pyarrow as pa
import pytest

pyspark = pytest.importorskip("pyspark")

from cilog.spark import Unit, balanced, register, units_of
from pyspark.sql import SparkSession


@pytest.fixture(scope="module")
def spark():
    # Spark takes a relative path from the folder that it started in.
    os.chdir(Path(__file__).parents[2])
    os.environ.update(
        SPARK_HOME=pyspark.__path__[0],
        SPARK_SCALA_VERSION="2.13",
        SPARK_LOCAL_IP="127.0.0.1",
        PYSPARK_PYTHON=sys.executable,
    )
    session = (
        SparkSession.builder.master("local-cluster[2,1,1024]")
        .config("spark.ui.enabled", "false")
        .getOrCreate()
    )
    register(session)
    yield session
    session.stop()


@pytest.fixture
def folder(tmp_path):
    """A run's files, another log, and two files that are none."""
    for name in "run/0_bake.txt", "run/bake/1_Set up job.txt", "other.log":
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy("examples/logs/gha.log", tmp_path / name)
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9)
    (tmp_path / "broken.gz").write_bytes(b"\x1f\x8b\x08\0\0\0\0\0\0\0garbage")
    return tmp_path


@pytest.mark.parametrize("name", ["jobs", "steps", "problems", "tests"])
def test_two_executors_give_the_packages_tables(spark, logs, name):
    ours, theirs = (
        pa.table(cilog.table(logs, name)),
        spark.read.format("cilog").option("table", name).load(logs).toArrow(),
    )
    assert theirs["error"].null_count == theirs.num_rows > 0
    assert Counter(map(str, theirs.drop_columns("error").cast(ours.schema).to_pylist())) == Counter(
        map(str, ours.to_pylist())
    )


@pytest.mark.parametrize("scheme", ["", "file://"])
def test_a_bad_log_is_a_row_and_a_run_is_read_together(spark, folder, scheme):
    rows = spark.read.format("cilog").load(f"{scheme}{folder}").collect()
    seen = {(row.source.removeprefix(f"{scheme}{folder}/"), row.outcome, row.error is None) for row in rows}
    assert seen == {
        ("run/0_bake.txt", "failure", True),
        ("other.log", "failure", True),
        ("picture.png", None, False),
        ("broken.gz", None, False),
    }


def test_grammars_reach_the_executors(spark):
    jobs = (
        spark.read.format("cilog")
        .option("grammars", "examples/grammars/teamcity.pest")
        .load("examples/grammars/teamcity.log")
    )
    assert [(row.source, row.format) for row in jobs.collect()] == [
        ("examples/grammars/teamcity.log", "teamcity")
    ]


def test_a_store_that_is_not_local_is_read_through_pyarrow(folder, monkeypatch):
    store = pa.fs.SubTreeFileSystem(str(folder.parent), pa.fs.LocalFileSystem())
    monkeypatch.setattr(cilog.spark, "open_root", lambda _: (store, folder.name))
    reader = cilog.spark.LogReader({"path": "store://logs"})
    sources = [
        it
        for partition in reader.partitions()
        for batch in reader.read(partition)
        for it in batch["source"].to_pylist()
    ]
    assert sorted(sources) == [
        f"store://logs/{it}" for it in ("broken.gz", "other.log", "picture.png", "run/0_bake.txt")
    ]


def test_partitions_are_balanced_by_size(folder):
    assert [unit.files for unit in units_of(str(folder)) if unit.is_run] == [
        ["run/0_bake.txt", "run/bake/1_Set up job.txt"]
    ]
    partitions = balanced([Unit("", [""], size << 20) for size in [90, *[10] * 18]], 3)
    assert [sum(unit.size >> 20 for unit in it.units) for it in partitions] == [90, 90, 90]


def test_the_manuals_example_runs(spark):
    (block,) = [
        it.split("```")[0]
        for it in Path("docs/python.md").read_text().split("```python\n")[1:]
        if "spark" in it.split("```")[0]
    ]
    exec(block, names := {"spark": spark})
    assert names["steps"].count() > 0
