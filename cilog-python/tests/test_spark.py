import os
import shutil
import socket
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import cilog
import pyarrow as pa
import pytest

pyspark = pytest.importorskip("pyspark")

from cilog._stores import Stores
from cilog.spark import Unit, balanced, register, units_of
from pyspark.sql import SparkSession


@pytest.fixture(scope="module")
def spark():
    # Spark takes a relative path from the folder that it started in.
    os.chdir(Path(__file__).parents[2])
    os.environ.update(
        SPARK_HOME=pyspark.__path__[0],
        SPARK_SCALA_VERSION="2.13",
        AWS_EC2_METADATA_DISABLED="true",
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


@pytest.mark.parametrize("scheme", ["", "file://", "file:"])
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


@pytest.mark.parametrize(
    ("glob", "names"),
    [
        ("*.log", ["other.log"]),
        ("{other,none}.lo?", ["other.log"]),
        ("r[^x]n", ["run/0_bake.txt", "run/bake/1_Set up job.txt"]),
        ("*/*/1_*", ["run/bake/1_Set up job.txt"]),
    ],
)
def test_a_glob_picks_files_and_folders(folder, glob, names):
    root, sizes = Stores("/", {}).files(f"{folder}/{glob}")
    assert (root, sorted(sizes)) == (str(folder), names)


def test_a_glob_that_matches_nothing_is_an_error(folder):
    with pytest.raises(cilog.ReadError, match="no such file"):
        Stores("/", {}).files(f"{folder}/*.zip")


@pytest.fixture
def bucket(folder, tmp_path_factory):
    """MinIO on the loopback address, with the folder's files in `logs/ci`. It gives Hadoop's settings for that."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    keys = {"MINIO_ROOT_USER": "baker", "MINIO_ROOT_PASSWORD": "sourdough"}
    command = ["minio", "server", "--quiet", "--address", address, tmp_path_factory.mktemp("store")]
    with subprocess.Popen(
        command, env={**os.environ, **keys, "MINIO_BROWSER": "off", "MINIO_UPDATE": "off"}
    ) as server:
        try:
            store = pa.fs.S3FileSystem(
                access_key="baker",
                secret_key="sourdough",
                endpoint_override=f"http://{address}",
                region="us-east-1",
                allow_bucket_creation=True,
            )
            for _ in range(100):
                try:
                    store.create_dir("logs/ci")
                    break
                except OSError:
                    time.sleep(0.2)
            for file in filter(Path.is_file, folder.rglob("*")):
                with store.open_output_stream(
                    f"logs/ci/{file.relative_to(folder)}", compression=None
                ) as copy:
                    copy.write(file.read_bytes())
            yield {
                "endpoint": f"http://{address}",
                "endpoint.region": "us-east-1",
                "access.key": "baker",
                "secret.key": "sourdough",
            }
        finally:
            server.kill()


def test_s3a_is_read_from_an_object_store_with_the_sessions_settings(spark, bucket):
    for key, value in bucket.items():
        spark.conf.set(f"fs.s3a.{key}", value)
    register(spark)

    def outcomes(path):
        return {row.source: row.outcome for row in spark.read.format("cilog").load(path).collect()}

    assert outcomes("s3a://logs/ci") == {
        "s3a://logs/ci/run/0_bake.txt": "failure",
        "s3a://logs/ci/other.log": "failure",
        "s3a://logs/ci/picture.png": None,
        "s3a://logs/ci/broken.gz": None,
    }
    assert outcomes("s3a://logs/*/*.log") == {"s3a://logs/ci/other.log": "failure"}


def test_partitions_are_balanced_by_size(folder):
    assert [unit.files for unit in units_of(*Stores("/", {}).files(str(folder))) if unit.is_run] == [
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
