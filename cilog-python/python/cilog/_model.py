"""The command's JSON as typed objects. `dataclasses.asdict` gives that JSON back."""

from dataclasses import dataclass, is_dataclass
from functools import cache
from typing import Any, Literal, TypeVar, cast, get_args, get_type_hints

Outcome = Literal["success", "failure", "cancelled", "timeout", "infra", "skipped", "unknown"]
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Problem:
    """An error that a log reports."""

    line: int
    text: str
    first_line: int
    last_line: int
    excerpt: list[str]
    tool: str | None
    test: str | None
    file: str | None
    path: str | None
    file_line: int | None
    column: int | None
    code: str | None
    stream: str | None
    category: str | None
    weight: str | None
    signature: str
    repeats: list[int]


@dataclass(frozen=True, slots=True)
class Step:
    """A part of a job. `started` is RFC 3339 in UTC."""

    name: str
    depth: int
    first_line: int
    last_line: int
    started: str | None
    seconds: float | None
    outcome: Outcome
    command: str | None


@dataclass(frozen=True, slots=True)
class TestResult:
    """How one test fared in one run."""

    id: str
    status: Literal["passed", "failed", "skipped", "flaky"]
    tool: str | None
    line: int
    seconds: float | None
    attempts: int
    file: str | None
    file_line: int | None


@dataclass(frozen=True, slots=True)
class Tests:
    """A job's totals, and its failed and flaky tests."""

    passed: int
    failed: int
    skipped: int
    flaky: int
    failures: list[TestResult]


@dataclass(frozen=True, slots=True)
class Silence:
    """A time in which a job wrote nothing."""

    line: int
    seconds: float


@dataclass(frozen=True, slots=True)
class ErrorMark:
    """A line that the CI system marks as an error."""

    line: int
    text: str


@dataclass(frozen=True, slots=True)
class Overflow:
    """A limit that a log passed."""

    line: int
    limit: str
    excess: int


@dataclass(frozen=True, slots=True)
class Job:
    """What happened in one job. What the log does not say is `None`, empty or `unknown`."""

    schema: int
    source: str
    part: int
    system: str
    format: str
    job: str | None
    outcome: Outcome
    outcome_stated: bool
    outcome_line: int | None
    complete: bool
    exit_code: int | None
    started: str | None
    seconds: float | None
    longest_silence: Silence | None
    failed_step: str | None
    steps: list[Step]
    causes: list[Problem]
    problems: list[Problem]
    tests: Tests | None
    error_mark: ErrorMark | None
    see: list[str]
    facts: dict[str, str | list[str]]
    overflows: list[Overflow]


@dataclass(frozen=True, slots=True)
class ComparedJob:
    """One side of a comparison."""

    source: str
    part: int
    job: str | None
    outcome: Outcome
    failed_step: str | None


@dataclass(frozen=True, slots=True)
class FactChange:
    """A fact that differs. `name` is that of an action or a package."""

    key: str
    name: str | None
    green: str | None
    red: str | None


@dataclass(frozen=True, slots=True)
class StepChange:
    """A step that came, went or changed much in time."""

    name: str
    change: str
    green_seconds: float | None
    red_seconds: float | None


@dataclass(frozen=True, slots=True)
class Comparison:
    """What changed between two runs of a job. A side is `None` if only the other run has the job."""

    green: ComparedJob | None
    red: ComparedJob | None
    facts: list[FactChange]
    tests: list[TestResult]
    known_tests: list[TestResult]
    problems: list[Problem]
    known_problems: list[Problem]
    steps: list[StepChange]
    new_lines: list[int]
    lines_left_out: int


@cache
def _objects_in(kind: type) -> dict[str, type]:
    return {
        key: inner
        for key, hint in get_type_hints(kind).items()
        for inner in get_args(hint)
        if isinstance(inner, type) and is_dataclass(inner)
    }


def typed(kind: type[T], values: dict[str, Any]) -> T:
    for key, inner in _objects_in(cast(type, kind)).items():
        if (value := values[key]) is not None:
            values[key] = (
                [typed(inner, it) for it in value] if isinstance(value, list) else typed(inner, value)
            )
    return kind(**values)
