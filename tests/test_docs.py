"""Every example in the manual runs.

A page's blocks run in order, in one namespace, in a scratch folder with a copy of examples/.
`python` blocks must not raise, and `pycon` blocks are doctests. In a `console` block each
`$ command` must print the lines that follow it, if any do, and exit with 0, or with 1 where it
ends in a comment that says "status 1". In both, `...` stands for any text.
"""

import doctest
import os
import re
import shutil
import subprocess
import sysconfig
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS


def run_page(page):
    text = page.read_text(encoding="utf-8")
    names = {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        language, source = block[2], textwrap.dedent(block[3])
        line = text.count("\n", 0, block.start(3))
        if language == "python":
            exec(compile("\n" * line + source, str(page), "exec"), names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(source, names, page.name, str(page), line)
            failed = (
                doctest.DocTestRunner(False, optionflags=FLAGS).run(test, clear_globs=False).failed
            )
            assert not failed, f"{page.name}, line {line}"
            names = test.globs
        elif language == "console":
            before, *commands = re.split(r"^\$ ", source, flags=re.MULTILINE)
            assert not before, f"{page.name}, line {line}: a console block begins with $"
            for command in commands:
                run_command(*re.split(r"(?<!\\)\n", command, maxsplit=1))
    return names


def run_command(command, expected):
    if not shutil.which("bash"):
        pytest.skip("the manual's commands are for bash")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run(
        ["bash", "-c", command],
        input="",
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PATH": path},
        timeout=300,
    )
    status = re.search(r"#.*status (\d+)", command)
    assert done.returncode == (int(status[1]) if status else 0), f"{command}\n{done.stderr}"
    assert "Traceback" not in done.stderr, command
    if expected.strip():
        expected, printed = (
            re.sub(r" +\n", "\n", text).rstrip() for text in (expected, done.stdout)
        )
        matches = doctest.OutputChecker().check_output(expected, printed, FLAGS)
        assert matches, f"{command} printed\n{printed}"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page):
    run_page(page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!\w+:|#)([^)#\s]+)", re.sub(r"`[^`\n]*`", "", prose))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    "block",
    [
        "python\nassert 1 == 2",
        "pycon\n>>> 1\n2",
        "console\n$ echo 1\n2",
        "console\n$ clew solve examples/sealed.txt",
    ],
)
def test_a_wrong_example_is_caught(block):
    page = Path("page.md")
    page.write_text(f"```{block}\n```\n")
    with pytest.raises(AssertionError):
        run_page(page)
