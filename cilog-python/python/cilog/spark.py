"""A Spark data source for each table: `spark.read.format("cilog").option("table", "steps").load("logs/")`.

A file that cannot be read gives a row that has only its `source` and an `error`.
"""

import heapq
import json
import os
import posixpath
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import fs
from pyspark.sql import SparkSession
from pyspark.sql.datasource import DataSource, DataSourceReader, InputPartition
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import StructType

from . import ReadError, _cilog, table
from ._stores import S3_SETTINGS, Stores

__all__ = ["register"]

PARTITION_BYTES = 32 << 20
# Opening a file costs as much as reading this many bytes.
FILE_BYTES = 16 << 10
# So many files are fetched, and then read at once.
FILES_AT_ONCE = 64


def register(spark: SparkSession) -> None:
    """Makes the format `cilog` known to this session, with the settings for `s3a://` that it has now."""

    def setting(key: str) -> str | None:
        value: str | None = spark.conf.get(f"fs.s3a.{key}", None) or spark.conf.get(
            f"spark.hadoop.fs.s3a.{key}", None
        )
        return value

    settings = {name: value for key, name in S3_SETTINGS.items() if (value := setting(key))}
    if setting("connection.ssl.enabled") == "false":
        settings["scheme"] = "http"

    # A data source runs in a process of its own, which has no session to ask.
    class SessionSource(LogSource):
        s3 = settings

    spark.dataSource.register(SessionSource)


@dataclass
class Unit:
    """A file, or the files of a run, which have to be read together."""

    # The path as the user gave it, up to any glob. A `source` is this and the path below it.
    root: str
    # Below the root; empty for a root that is a file.
    files: list[str]
    size: int = 0
    is_run: bool = False


@dataclass
class Partition(InputPartition):
    units: list[Unit] = field(default_factory=list)


def units_of(root: str, sizes: dict[str, int]) -> list[Unit]:
    of_runs = {name for name in sizes if _cilog.may_be_in_run(name)}
    folders = {posixpath.dirname(name) for name in of_runs}
    runs = defaultdict(list)
    for name in sorted(of_runs):
        folder = posixpath.dirname(name)
        # A job's folder of steps lies beside the run's own files.
        while folder and posixpath.dirname(folder) in folders:
            folder = posixpath.dirname(folder)
        runs[folder].append(name)
    singles = [Unit(root, [name], size) for name, size in sorted(sizes.items()) if name not in of_runs]
    return singles + [
        Unit(root, names, sum(map(sizes.__getitem__, names)), is_run=True) for names in runs.values()
    ]


def balanced(units: list[Unit], count: int | None) -> list[Partition]:
    """Gives each unit, the largest first, to the partition that has the least."""
    costs = [unit.size + FILE_BYTES * len(unit.files) for unit in units]
    partitions = [
        Partition() for _ in range(max(1, min(count or max(8, sum(costs) // PARTITION_BYTES), len(units))))
    ]
    loads = [(0, index) for index in range(len(partitions))]
    for cost, unit in sorted(zip(costs, units), key=lambda it: -it[0]):
        load, index = loads[0]
        partitions[index].units.append(unit)
        heapq.heapreplace(loads, (load + cost, index))
    return partitions


def schema_of(name: Any) -> pa.Schema:
    return pa.RecordBatchReader.from_stream(table((), name)).schema.append(pa.field("error", pa.string()))


class LogSource(DataSource):
    """The options are `table`, `partitions`, and the command's `format`, `encoding`, `grammars` and `show_secrets`."""

    s3: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def name(cls) -> str:
        return "cilog"

    def schema(self) -> StructType:
        return from_arrow_schema(schema_of(self.options.get("table", "jobs")))

    def reader(self, schema: StructType) -> "LogReader":
        return LogReader(dict(self.options), Stores(os.getcwd(), self.s3))


class LogReader(DataSourceReader):
    def __init__(self, options: dict[str, str], stores: Stores) -> None:
        self.options = options
        self.stores = stores
        self.paths: list[str] = json.loads(options.get("paths", "[]")) + [
            it for it in [options.get("path")] if it
        ]
        if not self.paths:
            raise ValueError("name a log, an archive or a folder in `load`")
        paths = [Path(it) for it in options.get("grammars", "").split(os.pathsep) if it]
        # A broken grammar or a wrong option fails here, and not in each task.
        table((), grammars=paths, format=options.get("format"), encoding=options.get("encoding"))
        # The executors may not have the grammars, nor the files beside them that they include.
        self.grammars = [
            (
                "" if path.is_dir() else path.name,
                {it.name: it.read_bytes() for it in (path if path.is_dir() else path.parent).glob("*.pest")},
            )
            for path in paths
        ]

    def partitions(self) -> list[Partition]:
        units = [unit for path in self.paths for unit in units_of(*self.stores.files(path))]
        return balanced(units, int(self.options.get("partitions", 0)))

    def read(self, partition: InputPartition) -> Iterator[pa.RecordBatch]:
        assert isinstance(partition, Partition)
        with tempfile.TemporaryDirectory() as folder:
            grammars = []
            for index, (name, files) in enumerate(self.grammars):
                Path(folder, str(index)).mkdir()
                for file, text in files.items():
                    Path(folder, str(index), file).write_bytes(text)
                grammars.append(Path(folder, str(index), name))
            for root in sorted({unit.root for unit in partition.units}):
                units = [unit for unit in partition.units if unit.root == root]
                for start in range(0, len(units), FILES_AT_ONCE):
                    yield from self.read_units(root, units[start : start + FILES_AT_ONCE], grammars)

    def read_units(self, root: str, units: Iterable[Unit], grammars: list[Path]) -> Iterator[pa.RecordBatch]:
        name: Any = self.options.get("table", "jobs")
        schema, errors = schema_of(name), list[ReadError]()
        system, path = self.stores.open(root)
        with tempfile.TemporaryDirectory() as folder:
            # Below each of these the files lie as below the root, so that a run's have their names.
            singles, runs = f"{folder}/1", f"{folder}/2"
            inputs = []
            for is_run, file in ((unit.is_run, file) for unit in units for file in unit.files):
                local = posixpath.join(runs if is_run else singles, file).rstrip("/")
                try:
                    fetch(system, posixpath.join(path, file).rstrip("/"), Path(local))
                    inputs += [] if is_run else [local]
                except OSError as error:
                    errors.append(ReadError(local, str(error)))
            inputs += [runs] if os.path.isdir(runs) else []
            options: Any = {key: self.options.get(key) for key in ("format", "encoding")}
            options["show_secrets"] = self.options.get("show_secrets", "").lower() == "true"

            def named(sources: pa.Array) -> pa.Array:
                return pc.utf8_replace_slice(sources, 0, len(singles), root.rstrip("/"))

            for batch in pa.RecordBatchReader.from_stream(
                table(inputs, name, grammars=grammars, threads=1, on_error=errors.append, **options)
            ):
                columns = [named(batch["source"]), *batch.columns[1:], pa.nulls(batch.num_rows, pa.string())]
                yield pa.RecordBatch.from_arrays(columns, schema=schema)
            if errors:
                sources = named(pa.array([it.source for it in errors])).to_pylist()
                yield pa.RecordBatch.from_pylist(
                    [{"source": source, "error": it.reason} for source, it in zip(sources, errors)],
                    schema=schema,
                )


def fetch(system: fs.FileSystem, path: str, local: Path) -> None:
    local.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(system, fs.LocalFileSystem) and os.path.isfile(path):
        local.symlink_to(path)
    elif isinstance(system, fs.LocalFileSystem):
        raise OSError("it is not a regular file")
    else:
        with system.open_input_stream(path, compression=None) as remote, local.open("wb") as copy:
            shutil.copyfileobj(remote, copy)
