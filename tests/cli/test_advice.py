"""Following the advice of a message, word for word, gets past it."""

import io
import random
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import clew

# Options as a message gives them: each is followed by one word, quoted as a shell needs it.
VALUE = r"(?:'[^']*'(?:\"'\"'[^']*')*|[^\s;]+?)"
ADVICE = rf"(?:--(?:wall|start|goal|format|which)[ =]{VALUE}(?: (?=--)|(?=[ ;]|[.,](?: |$))))+"


def array(values, dtype):
    np.save(stream := io.BytesIO(), np.array(values, dtype))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("contents", "options"),
    [
        *(
            (text.replace("/", "\n").encode(), "")
            for text in [
                "601/0z9",
                "S.#/#?G",
                "S.#/#$G",
                "S.#/#'G",
                "S.#/#\\G",
                "S.X/.#G",
                "S.0/0.G",
                "S.A/.#G",
                "S.E/.#G",
                "SFF/.#.",
                "633/119",
                "0000/0110/S00G",
                "1111/0001/1111/1000/1111",
                "5,8,4/7,5,5",
                "0 -1 0/0 -1 0/0 0 0",
                "255,255,0/0,255,255",
                "#####/#R.T#/#####",
                "#####/#S.T#/#####",
                "#######/#R.~~T#/#######",
                "S.#/#.G//S../..G",
                "+--+--+/|S  |  |/+  +  +/|    G|/+--+--+",
                "+----+/|S   |/|   G|/+----+",
                "type octile/height 1/width 3/map/.?@",
            ]
        ),
        (b"1,0,3\n-1,5,6", "--format costs"),
        (b"1,nan,3\n4,5,6", "--format costs"),
        (b"1,-inf,3\n4,5,6", "--format costs"),
        (b"1,no data,3\n4,5,6", "--format costs"),
        (b"1,1e300,3\n4,5,6", "--format costs"),
        (array([[1, np.finfo("f4").min, 1], [1, 1, 1]], "f4"), "--format costs"),
        (array([[1, np.iinfo("i8").min + 1, 1], [1, 1, 1]], "i8"), "--format costs"),
        (array([[255, 255, 0], [0, 255, 255]], "u1"), ""),
        (array([[0, 0.1, 0], [0, 0.1, 0], [0, 0, 0]], "f4"), ""),
        (array(np.arange(1, 401).reshape(20, 20), "f4"), ""),
    ],
    ids=lambda value: repr(value[-30:]),
)
def test_each_choice_in_a_message_leads_to_an_answer(run, contents, options):
    Path("maze").write_bytes(contents)

    def follow(typed, seen):
        outcome = run(f"explore maze --every 0 {options}", *typed)
        if outcome.status != 2:
            return
        assert outcome.refusal not in seen
        choices = [shlex.split(choice) for choice in re.findall(ADVICE, outcome.refusal)]
        if "no start or goal was found" in outcome.refusal:
            return  # The file is read. Only its user knows the ends.
        choices = [choice for choice in choices if "ROW,COL" not in choice]
        assert choices, outcome.refusal
        for choice in choices:
            follow([*typed, *choice], {*seen, outcome.refusal})

    assert run(f"explore maze --every 0 {options}").status == 2
    follow([], set())


def test_each_fix_gets_past_its_error_in_any_damaged_file():
    rooms = clew.generate(3, 4, seed=1)
    texts = [clew.formats.render(rooms, style).decode() for style in ("digits", "ascii", "lines")]
    texts += [
        "1,2,3\n4,5,6\n7,8,9",
        "0 0 1\n1 0 0\n1 1 0",
        "type octile\nheight 1\nwidth 2\nmap\n.@",
    ]
    dice, followed = random.Random(0), 0
    for _ in range(1500):
        text = list(dice.choice(texts))
        for _ in range(dice.randint(1, 3)):
            text[dice.randrange(len(text))] = dice.choice("01269SGEFRTXz#*@.-+| \n")
        followed += follow_fixes("".join(text), {}, set())
    assert followed > 1000


def follow_fixes(text, options, seen):
    try:
        clew.parse(text, **options)
    except clew.FormatError as error:
        message, fixes = str(error), error.fixes
    else:
        return 0
    assert message not in seen, (text, options)
    return sum(1 + follow_fixes(text, options | fix, {*seen, message}) for fix in fixes)
