import hashlib
import json
import sysconfig
from pathlib import Path

import pytest

import clew

VECTORS = [
    json.loads(line)
    for line in (Path(__file__).parents[2] / "classic.jsonl").read_text().splitlines()
]
CLASSIC = "90000\n11011\n00000\n00600\n"
PATH = "Success\nPath:\n1111111\n1933001\n1113111\n1003001\n1006001\n1111111\n"


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()


def frames(outcome):
    return outcome.out.split("\n\n")[:-1]


def test_every_classic_vector_matches_byte_for_byte(run):
    assert len(VECTORS) == 120
    for vector in VECTORS:
        outcome = run("explore", stdin="\n".join(vector["rows"]) + "\n")
        assert digest(outcome.out) == vector["stdout_sha256"], vector["rows"]
        assert outcome.status == (vector["path"] is None)


def test_the_installed_script_prints_the_classic_output(spawn):
    script = [Path(sysconfig.get_path("scripts")) / "clew"]
    for outcome in spawn("explore classic.txt", command=script), spawn("explore", stdin=CLASSIC):
        assert (outcome.status, digest(outcome.out)) == (0, VECTORS[0]["stdout_sha256"])


@pytest.mark.parametrize(
    "data",
    [
        CLASSIC.replace("\n", "\r\n").encode(),
        CLASSIC.encode("utf-8-sig"),
        CLASSIC.replace("\n", "\r\n").encode("utf-16"),
        CLASSIC.rstrip().encode(),
        f"\n\n{CLASSIC}\n \n".encode(),
        CLASSIC.replace("1\n", "1  \n").encode(),
    ],
    ids=["crlf", "mark", "utf-16", "no last newline", "blank lines", "trailing spaces"],
)
def test_the_way_a_file_was_saved_changes_nothing(run, data):
    assert digest(run("explore -", stdin=data).out) == VECTORS[0]["stdout_sha256"]


def test_every_thins_the_frames_or_leaves_them_out(run):
    assert frames(run("explore classic.txt --every 5")) == frames(run("explore classic.txt"))[::5]
    assert run("explore classic.txt --every 0").out == PATH


def test_order_and_method_change_which_cell_comes_next(run):
    def third(options):
        return frames(run(f"explore {options}", stdin="000\n060\n000\n009"))[2].split()[1:4]

    assert third("") == ["10001", "10631", "10001"]
    assert third("--order RLDU") == ["10301", "10601", "10001"]
    assert third("--method bfs --order LRUD") == ["10001", "13601", "10001"]


def test_a_delay_paces_piped_frames_without_changing_them(run, monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    assert run("explore classic.txt --delay 0.5").out == run("explore classic.txt").out
    assert pauses == [0.5] * 16


def test_a_gibibyte_of_frames_has_to_be_asked_for(run):
    clew.write("big.txt", clew.generate(200, 200, seed=1))
    assert "--every 0" in run("explore big.txt").refusal
    assert "GiB" in run("explore big.txt -o frames.txt").refusal
    assert not Path("frames.txt").exists()
    assert run("explore big.txt --every 0").out.startswith("Success\n")


def test_thin_walls_are_printed_as_blocks(run):
    rows = frames(run("explore rooms.txt"))[0].split()
    assert (len(rows), len(rows[0])) == (2 * 4 + 3, 2 * 6 + 3)


def test_a_text_file_gets_the_frames(run):
    assert run("explore classic.txt --every 2 -o frames.txt").out == ""
    assert Path("frames.txt").read_text() == run("explore classic.txt --every 2").out


def test_typing_at_a_terminal_is_explained(on_terminal):
    status, shown = on_terminal("explore --every 0", typed=CLASSIC + "\x04")
    assert status == 0
    assert "Ctrl-D" in shown
    assert "5 steps" in shown
