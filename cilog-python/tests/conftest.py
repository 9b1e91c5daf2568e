import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CORPUS = ROOT / "../shared/corpus"


def pytest_addoption(parser):
    parser.addoption(
        "--corpus", action="store_true", help="read the corpus of real logs in place of the examples"
    )


@pytest.fixture(autouse=True)
def in_root(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture(scope="session")
def logs(request):
    return str(CORPUS.resolve() if request.config.getoption("--corpus") else ROOT / "examples/logs")


@pytest.fixture(scope="session")
def command():
    """Runs the `cilog` that the package has installed."""

    def run(*args, as_json=True):
        printed = subprocess.run(
            [Path(sys.executable).with_name("cilog"), *args], capture_output=True, check=True
        ).stdout
        return [json.loads(line) for line in printed.splitlines()] if as_json else printed.decode()

    return run
