"""Threads, forks, signals, and the installed command. Named pipes hold the work still."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import COMMAND, OWLS, PATIENCE_SECONDS, SAMPLE, run, run_script

import summarize

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, pipes and /proc")
COMMANDS = [[COMMAND], [sys.executable, "-m", "summarize"]]


@pytest.fixture
def pipe(tmp_path: Path) -> Path:
    os.mkfifo(tmp_path / "pipe")
    return tmp_path / "pipe"


def interrupted(arguments: list[str], pipe: Path) -> tuple[int, str]:
    """The exit status and the messages of a process that gets Ctrl-C while it reads `pipe`."""
    # A shell has its background jobs ignore the signal, and a child would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True)
    with pipe.open("w"):
        process.send_signal(signal.SIGINT)
        messages = process.communicate(timeout=PATIENCE_SECONDS)[1]
    return process.returncode, messages


def test_python_runs_while_a_call_is_at_work(pipe: Path) -> None:
    code = f"""
import pathlib, summarize, threading
pipe = pathlib.Path({str(pipe)!r})
def write():
    with pipe.open("w") as opened:
        opened.write("Owls hunt.")
threading.Thread(target=write).start()
print(summarize.summarize(pipe))
"""
    assert run_script(code) == "Owls hunt.\n"


def test_threads_share_the_module() -> None:
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(summarize.summarize, [OWLS] * 40)) == {summarize.summarize(OWLS)}


def test_a_forked_child_works_after_its_parent_has() -> None:
    code = """
import multiprocessing, summarize
long = "\\n\\n".join(f"Owl {number} hunts mouse {number % 97}." for number in range(9000))
def work(_):
    texts = [long, long[:60_000], "Owls hunt."]
    return [summarize.summarize(text, sentences=1) for text in texts], summarize.summarize_many(texts)
expected = work(0)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(work, range(2)) == [expected] * 2)
"""
    assert run_script(code) == "True\n"


def test_importing_starts_no_thread_and_catches_no_signal() -> None:
    code = """
def state():
    return [line for line in open("/proc/self/status") if line.startswith(("Threads", "SigCgt", "SigIgn"))]
before = state()
import summarize
print(state() == before)
"""
    assert run_script(code) == "True\n"


@pytest.mark.parametrize("call", ["summarize(path)", "summarize_many([path] * 99)"])
def test_ctrl_c_interrupts_a_call(pipe: Path, call: str) -> None:
    code = f"import pathlib, summarize; path = pathlib.Path({str(pipe)!r}); summarize.{call}"
    assert interrupted([sys.executable, "-c", code], pipe)[1].endswith("KeyboardInterrupt\n")


def test_ctrl_c_while_a_path_is_converted_does_not_wait_for_earlier_items(pipe: Path) -> None:
    code = f"""
import pathlib, summarize
class Interrupted:
    def __fspath__(self):
        raise KeyboardInterrupt
try:
    summarize.summarize_many([pathlib.Path({str(pipe)!r}), Interrupted()], errors="keep")
except KeyboardInterrupt:
    print("interrupted")
"""
    assert run_script(code) == "interrupted\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_ctrl_c_ends_the_command_silently(pipe: Path, command: list[str]) -> None:
    assert interrupted([*command, str(pipe)], pipe) == (-signal.SIGINT, "")


@pytest.mark.parametrize("command", COMMANDS)
def test_a_closed_pipe_is_success(command: list[str]) -> None:
    reading, writing = os.pipe()
    os.close(reading)
    ran = subprocess.run([*command, SAMPLE], stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_the_command_has_its_statuses_and_takes_any_name(tmp_path: Path) -> None:
    (path := tmp_path / os.fsdecode(b"caf\xe9.txt")).write_text("Owls hunt.")
    assert run(path).stdout == f"{summarize.summarize(path)}\n" == "Owls hunt.\n"
    assert run("--version").stdout == f"summarize {summarize.__version__}\n"
    assert [run(argument).returncode for argument in (path, "absent", "--absent")] == [0, 1, 2]


def test_a_child_forked_during_the_first_call_of_another_thread_works() -> None:
    code = """
import os, signal, summarize, threading, time
def work():
    return str(summarize.summarize("<p>Owls hunt. Bats sleep.</p>", from_="html", tokens=4))
def fork():
    if not (child := os.fork()):
        signal.alarm(60)
        work()
        os._exit(0)
    return child
first, children = threading.Thread(target=work), []
first.start()
while first.is_alive() and len(children) < 30:
    children.append(fork())
    time.sleep(0.002)
print({os.waitpid(child, 0)[1] for child in children} <= {0})
"""
    assert run_script(code) == "True\n"


# A hub on loopback that states a file, and then never sends it.
STALLED_HUB = """
import http.server, os, signal, summarize, tempfile, threading
class Hub(http.server.BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(200)
        for header in ("X-Repo-Commit", "ab"), ("ETag", "cd"), ("Content-Length", "9"):
            self.send_header(*header)
        self.end_headers()
    def do_GET(self):
        os.kill(os.getpid(), signal.SIGINT)
        threading.Event().wait()
hub, home = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Hub), tempfile.TemporaryDirectory()
threading.Thread(target=hub.serve_forever, daemon=True).start()
os.environ.clear()
os.environ.update(HF_ENDPOINT=f"http://127.0.0.1:{hub.server_port}", HF_HOME=home.name)
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    summarize.summarize("Owls hunt.", query="Who?", model="owner/tiny", timeout=3600)
except KeyboardInterrupt:
    pass
"""


def test_a_download_catches_no_signal() -> None:
    code = """
caught = next(int(line.split()[1], 16) for line in open("/proc/self/status") if "SigCgt" in line)
print([each.name for each in (signal.SIGTERM, signal.SIGHUP) if caught >> (each - 1) & 1])
"""
    assert run_script(STALLED_HUB + code) == "[]\n"


def test_a_call_after_ctrl_c_does_not_wait_for_a_stalled_download() -> None:
    code = 'print(summarize.summarize("Owls hunt.", query="owls", jobs=1))'
    assert run_script(STALLED_HUB + code) == "Owls hunt.\n"
