import dataclasses
import functools
import gzip
import http.server
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import cilog
import pytest

GHA = "examples/logs/gha.log"


def test_summaries_are_the_commands(logs, command):
    assert [dataclasses.asdict(job) for job in cilog.summarize(logs)] == command("summary", "--json", logs)


def test_a_source_is_a_path_bytes_or_a_list():
    log = Path(GHA).read_bytes()
    jobs = cilog.summarize([Path(GHA), gzip.compress(log), bytearray(log)]) + cilog.summarize(log)
    assert [(job.source, job.causes[0].line, job.tests.failed) for job in jobs] == [
        (GHA, 67, 1),
        *[("-", 67, 1)] * 3,
    ]


def test_context_and_diff_are_the_commands(command):
    assert cilog.context(GHA, bytes=700, step="test") == command(
        "context", GHA, "--bytes", "700", "--step", "test", as_json=False
    )
    green = "examples/logs/gha-web.log"
    assert [dataclasses.asdict(it) for it in cilog.diff(green, GHA)] == command("diff", "--json", green, GHA)


def test_a_summarizer_takes_chunks():
    summarizer, log = cilog.Summarizer(GHA), Path(GHA).read_bytes()
    for start in range(0, len(log), 7):
        summarizer.push(log[start : start + 7])
    assert summarizer.finish() == cilog.summarize(GHA)
    with pytest.raises(ValueError, match="has finished"):
        summarizer.push(b"")


def test_the_options_are_the_commands():
    (job,) = cilog.summarize("examples/grammars/teamcity.log", grammars="examples/grammars")
    assert job.format == "teamcity"
    (job,) = cilog.summarize("kalt: é\n".encode("latin-1"), encoding="latin1", name="bake", exit_code=3)
    assert (job.job, job.outcome, job.causes[0].text) == ("bake", "failure", "kalt: é")
    for wrong, error in (
        ({"format": "github"}, ValueError),
        ({"grammars": ["README.md"]}, ValueError),
        ({"thread": 1}, TypeError),
    ):
        with pytest.raises(error, match="github|README|thread"):
            cilog.summarize(GHA, **wrong)


def test_an_unreadable_file_is_raised_or_reported(caplog):
    with pytest.raises(cilog.ReadError, match="missing.log"):
        cilog.summarize([GHA, "missing.log"])
    errors = []
    assert len(cilog.summarize(["missing.log", GHA, b""], on_error=errors.append)) == 2
    assert [it.source for it in errors] == ["missing.log"] and "it is empty" in caplog.text


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_other_threads_run_meanwhile(tmp_path):
    os.mkfifo(pipe := tmp_path / "live.log")
    threading.Thread(target=lambda: (time.sleep(0.1), pipe.write_bytes(Path(GHA).read_bytes()))).start()
    assert cilog.summarize(pipe)[0].outcome == "failure"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
@pytest.mark.parametrize(
    "call", ["cilog.summarize(log)", "pyarrow.table(cilog.table(log))", "polars.DataFrame(cilog.table(log))"]
)
def test_ctrl_c_ends_a_log_that_does_not_end(tmp_path, call):
    os.mkfifo(pipe := tmp_path / "live.log")
    command = [sys.executable, "-c", f"import cilog, polars, pyarrow; log = {str(pipe)!r}; {call}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as python, pipe.open("w"):
        python.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in python.communicate(timeout=60)[1]


def test_the_package_imports_no_arrow_library():
    code = f"import cilog, sys; cilog.table({GHA!r}).__arrow_c_stream__(); print({{'pyarrow', 'polars', 'pyspark'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    blocks = [it.split("```")[0] for it in Path("docs/python.md").read_text().split("```python\n")[1:]]
    (tmp_path / "examples").symlink_to(Path("examples").resolve())
    monkeypatch.chdir(tmp_path)
    plain = [block for block in blocks if "spark" not in block]
    exec("".join(plain), {})
    assert len(plain) >= 2 and (tmp_path / "steps.parquet").exists()


def test_a_snapshot_is_the_summary_so_far():
    with open("examples/logs/gha.log", "rb") as file:
        log = file.read()
    summarizer = cilog.Summarizer()
    summarizer.push(log[:3000])
    assert summarizer.snapshot() == cilog.summarize(log[:3000])
    summarizer.push(log[3000:] + log)
    assert summarizer.take_ended() + summarizer.finish() == cilog.summarize(log + log)


def test_a_workspace_gives_a_problem_its_path():
    summarizer = cilog.Summarizer(exit_code=1, workspace="/srv/oven")
    summarizer.push(b"/srv/oven/src/heat.c:3:5: error: no heat\n")
    assert summarizer.finish()[0].causes[0].path == "src/heat.c"


def test_jobs_come_before_a_later_input_is_read():
    jobs = cilog.jobs(["examples/logs/gha.log", "missing.log"])
    assert next(jobs).outcome == "failure"
    with pytest.raises(cilog.ReadError):
        next(jobs)


def test_a_link_is_a_source():
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory="examples/logs")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}"
        (job,) = cilog.summarize(f"{site}/gha.log?signature=rye")
        with pytest.raises(cilog.ReadError, match="404"):
            cilog.summarize(f"{site}/missing.log")
        server.shutdown()
    assert (job.source, job.outcome) == (f"{site}/gha.log", "failure")
