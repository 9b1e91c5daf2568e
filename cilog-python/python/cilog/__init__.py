"""Turns CI logs into typed data, and tells what failed, why, and where the time went.

A source is a log, an archive or a folder: a path, a link, bytes, or a list of those. An input that cannot be read raises
`ReadError`, unless `on_error` takes it; then the rest is read. What is skipped, cut or guessed goes to the logger `cilog`.
"""

import json
import logging
import os
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Literal, TypedDict

from . import _cilog
from ._cilog import Stream
from ._model import (
    ComparedJob,
    Comparison,
    ErrorMark,
    FactChange,
    Job,
    Outcome,
    Overflow,
    Problem,
    Silence,
    Step,
    StepChange,
    TestResult,
    Tests,
    typed,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "ComparedJob",
    "Comparison",
    "ErrorMark",
    "FactChange",
    "Job",
    "Options",
    "Outcome",
    "Overflow",
    "Problem",
    "ReadError",
    "Silence",
    "Step",
    "StepChange",
    "Stream",
    "Summarizer",
    "TestResult",
    "Tests",
    "context",
    "diff",
    "jobs",
    "records",
    "summarize",
    "table",
]

_Path = str | os.PathLike[str]
_Log = _Path | bytes | bytearray | memoryview
_Source = _Log | Iterable[_Log]


class ReadError(OSError):
    """An input that cannot be read, or not to its end."""

    def __init__(self, source: str, reason: str) -> None:
        super().__init__(f"{source}: {reason}")
        self.source = source
        self.reason = reason

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return ReadError, (self.source, self.reason)


class Options(TypedDict, total=False):
    """The keyword arguments of every function. But for `on_error`, they are the command's options of the same names."""

    grammars: _Path | Iterable[_Path] | None
    format: str | None
    encoding: str | None
    threads: int | None
    name: str | None
    exit_code: int | None
    show_secrets: bool
    on_error: Callable[[ReadError], object] | None


def _each(source: _Source) -> list[str | bytes]:
    logs = [source] if isinstance(source, (str, os.PathLike, bytes, bytearray, memoryview)) else source
    return [bytes(it) if isinstance(it, (bytes, bytearray, memoryview)) else os.fspath(it) for it in logs]


def _reading(source: _Source, options: Options) -> _cilog.Reading:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(
            f"there is no option `{min(unknown)}`; there are {', '.join(Options.__annotations__)}"
        )
    on_error = options.get("on_error")

    def tell(is_error: bool, source: str, text: str) -> None:
        if not is_error:
            logging.getLogger("cilog").warning("%s: %s", source, text)
        elif on_error:
            on_error(ReadError(source, text))
        else:
            raise ReadError(source, text)

    grammars = [os.fsdecode(it) for it in _each(options.get("grammars") or ())]
    how = options.get("format"), options.get("encoding"), options.get("threads")
    job = options.get("name"), options.get("exit_code")
    return _cilog.Reading(_each(source), tell, grammars, *how, *job, options.get("show_secrets", False))


def _jobs(lines: list[str]) -> list[Job]:
    return [typed(Job, json.loads(line)) for line in lines]


def summarize(source: _Source, **options: "Unpack[Options]") -> list[Job]:
    """Each job, as `cilog summary --json` has it."""
    return list(jobs(source, **options))


def jobs(source: _Source, **options: "Unpack[Options]") -> Iterator[Job]:
    """The same, one at a time, so that memory does not grow with the number of logs."""
    lines = iter(_cilog.Jobs(_reading(source, options)).next, None)
    return (typed(Job, json.loads(line)) for line in lines)


def context(source: _Source, bytes: int = 4000, step: str | None = None, **options: "Unpack[Options]") -> str:
    """The most useful bytes of a failure, as `cilog context` prints them."""
    return _cilog.context(_reading(source, options), bytes, step)


def diff(green: _Source, red: _Source, **options: "Unpack[Options]") -> list[Comparison]:
    """What changed in each job between a run that passed and one that failed, as `cilog diff --json` has it."""
    lines = _cilog.diff(_reading(green, {**options, "exit_code": None}), _reading(red, options))
    return [typed(Comparison, json.loads(line)) for line in lines.split("\n") if line]


def table(
    source: _Source,
    table: Literal["jobs", "steps", "problems", "tests"] = "jobs",
    **options: "Unpack[Options]",
) -> Stream:
    """An Arrow stream of a table. The logs are read as it is consumed, and an error is raised by the consumer."""
    return Stream.table(_reading(source, options), table)


def records(source: _Source, **options: "Unpack[Options]") -> Stream:
    """An Arrow stream of records, with a typed column for each field of the logs' formats."""
    return Stream.records(_reading(source, options))


class Summarizer:
    """Is pushed the chunks of one unpacked log. The result does not depend on where they end."""

    def __init__(
        self,
        source: str = "-",
        *,
        grammars: _Path | Iterable[_Path] | None = None,
        format: str | None = None,
        name: str | None = None,
        exit_code: int | None = None,
        show_secrets: bool = False,
        workspace: str | None = None,
    ) -> None:
        options = Options(
            grammars=grammars, format=format, name=name, exit_code=exit_code, show_secrets=show_secrets
        )
        self._native = _cilog.Summarizer(_reading((), options), source, workspace)

    def push(self, chunk: bytes | bytearray | memoryview) -> None:
        """Reads the next bytes."""
        self._native.push(bytes(chunk))

    def snapshot(self) -> list[Job]:
        """The jobs as if the log were cut off here. It changes nothing that comes after."""
        return _jobs(self._native.snapshot())

    def take_ended(self) -> list[Job]:
        """Takes the jobs that have ended so far, so that a log of many need not be held whole."""
        return _jobs(self._native.take_ended())

    def finish(self) -> list[Job]:
        """The log's jobs that were not taken before."""
        return _jobs(self._native.finish())
