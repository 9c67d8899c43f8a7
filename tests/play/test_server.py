import json
import os
import re
import signal
import sys
import time
import webbrowser
from base64 import b64encode
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from threading import Event
from urllib.parse import urlsplit

import psutil
import pytest
import uvicorn

from clew.cli import main
from clew.play.server import MOST_BYTES

EXAMPLES = Path(__file__).parents[2] / "examples"
SMALL = {"rows": 5, "columns": 5, "method": "prim", "braid": 0, "seed": 1, "thin": True}
SLOW = SMALL | {"rows": 5000, "columns": 5000, "method": "wilson"}


def sent(server, path="", body=None, headers=None):
    """Send a request. A path that begins with a slash takes the place of the secret."""
    address = urlsplit(server.address)
    connection = HTTPConnection(address.netloc, timeout=60)
    path = path if path.startswith("/") else address.path + path
    body = json.dumps(body) if isinstance(body, dict) else body
    connection.request("GET" if body is None else "POST", path, body, headers or {})
    return closing(connection)


def ask(*request, **options):
    with sent(*request, **options) as connection:
        response = connection.getresponse()
        return response.status, response.read().decode()


def busy_worker(server):
    """Wait until a worker has begun on a slow job."""
    [worker] = psutil.Process(server.pid).children()
    before = worker.cpu_times().user
    while worker.cpu_times().user < before + 0.05:
        time.sleep(0.01)
    return worker


def test_the_first_line_is_a_secret_address_on_loopback(server, serving):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{32}/", server.address)
    assert ask(server)[0] == 200
    sockets = psutil.Process(server.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    with serving() as other:
        assert urlsplit(other.address).path != urlsplit(server.address).path


def test_a_request_without_the_secret_or_with_another_host_is_refused(server):
    address = urlsplit(server.address)
    assert ask(server, "generate", SMALL)[0] == 200
    for path in "/", "/generate", address.path[:-2] + "/generate", address.path[:-1], "/%C3%A9":
        assert ask(server, path, SMALL) == (403, "Open the address that clew play printed.")
    for host in "example.test", f"example.test:{address.port}", "127.0.0.1:1", "":
        assert ask(server, headers={"Host": host})[0] == 403
        assert ask(server, "generate", SMALL, headers={"Host": host})[0] == 403


def test_no_path_in_a_request_is_opened(server):
    for path in "server.py", "../server.py", "scripts/main.js":
        assert ask(server, path)[0] == 404
    image = EXAMPLES / "warehouse.png"
    text = (EXAMPLES / "warehouse.yaml").read_text().replace(image.name, str(image))
    files = {str(EXAMPLES / "warehouse.yaml"): b64encode(text.encode()).decode()}
    status, answer = ask(server, "open", {"files": files, "options": {}})
    assert status == 422
    assert "warehouse.png" in answer
    for options in {"companions": None}, {"path": str(EXAMPLES)}:
        assert ask(server, "open", {"files": files, "options": options})[0] == 422
    files[image.name] = b64encode(image.read_bytes()).decode()
    assert "ROS map" in json.loads(ask(server, "open", {"files": files, "options": {}})[1])["note"]


def test_too_large_an_upload_is_refused_before_it_is_read(server):
    assert ask(server, "open", "", {"Content-Length": str(MOST_BYTES + 1)})[0] == 413


@pytest.mark.parametrize(
    ("job", "body"),
    [
        ("search", "not JSON"),
        ("search", "[]"),
        ("search", {"maze": {"rows": 2, "columns": 2, "walls": 0}, "shown": []}),
        ("open", {"files": {}, "options": {}}),
        ("generate", SMALL | {"rows": 10**6, "columns": 10**6}),
        ("generate", SMALL | {"method": "magic"}),
    ],
)
def test_a_bad_request_gets_a_sentence(server, job, body):
    status, answer = ask(server, job, body)
    assert (status, list(json.loads(answer))) == (422, ["error"])


def test_work_that_is_no_longer_waited_for_is_stopped(server):
    with sent(server, "generate", SLOW):
        worker = busy_worker(server)
    worker.wait(timeout=30)
    assert ask(server, "generate", SMALL)[0] == 200


@pytest.mark.parametrize("when", ["starting", "importing", "idle", "working"])
def test_ctrl_c_ends_it_quietly(serving, when):
    with serving() as server:
        if when == "importing":
            while not (workers := psutil.Process(server.pid).children()):
                time.sleep(0.01)
            # Python and anyio have started by then, and clew is still loading.
            while workers[0].cpu_times().user < 0.08:
                time.sleep(0.01)
        elif when != "starting":
            ask(server)
        with sent(server, "generate", SLOW if when == "working" else None):
            if when == "working":
                busy_worker(server)
            os.killpg(server.pid, signal.SIGINT)
            out, err = server.communicate(timeout=30)
    assert (server.returncode, out) == (0, "")
    assert err == "The playground is at this address. Ctrl-C ends it.\n"


def test_a_students_own_modules_are_not_run(serving, tmp_path):
    (tmp_path / "queue.py").write_text("raise SystemExit")
    # The installed command keeps the folder out of its own path, as this does.
    with serving(cwd=tmp_path, flags=["-P"]) as server:
        assert ask(server, "generate", SMALL)[0] == 200


def test_the_browser_is_opened_at_the_address(monkeypatch, capsys):
    opened, done = [], Event()
    monkeypatch.setattr(webbrowser, "open", lambda address: (opened.append(address), done.set()))
    monkeypatch.setenv("PYTHONSAFEPATH", "")
    monkeypatch.setattr(uvicorn.Server, "run", lambda _, held: (done.wait(30), held[0].close()))
    assert main(["play", "--port", "0"]) == 0
    assert opened == capsys.readouterr().out.split()


def test_what_cannot_be_served_is_said_in_a_line(server, tmp_path, capsys):
    (tmp_path / "noise.bin").write_bytes(b"\0\1\2")
    for arguments, cause in [
        (["--port", str(urlsplit(server.address).port)], "Choose another --port"),
        (["--port", "70000"], "at most 65,535"),
        ([str(tmp_path / "missing.txt")], "missing.txt: no such file"),
        ([str(tmp_path / "noise.bin")], "noise.bin: this is binary data"),
    ]:
        assert main(["play", "--no-browser", *arguments]) == 2
        out, err = capsys.readouterr()
        assert (out, err.count("\n")) == ("", 1)
        assert cause in err


def test_a_missing_extra_is_named(monkeypatch, capsys):
    monkeypatch.delitem(sys.modules, "clew.play.server")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert main(["play"]) == 2
    assert re.fullmatch(r"clew: .*uvicorn.*pip install.*\[play\].*\n", capsys.readouterr().err)
