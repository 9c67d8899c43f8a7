from itertools import product
from pathlib import Path

import pytest

import clew
from clew.generate import METHODS


@pytest.mark.parametrize(
    ("method", "style"), [*product(METHODS, ["digits", "ascii"]), ("prim", "lines")]
)
def test_what_is_generated_can_be_piped_to_the_other_commands(run, method, style):
    maze = clew.generate(10, 20, method=method, seed=1)
    text = run(f"generate 10x20 --seed 1 --method {method} --style {style}").out
    steps = clew.solve(maze if style == "lines" else maze.blocks()).steps
    assert run("solve --json", stdin=text).record["steps"] == steps
    assert "Success\n" in run("explore --every 0", stdin=text).out


def test_piped_output_is_digits(run):
    assert run("generate 1x2 --seed 1") == (0, "11111\n16091\n11111\n", "")


def test_a_random_maze_names_the_seed_that_repeats_it(run):
    first = run("generate 9x9 --braid 0.5")
    seed = first.err.split()[-1].rstrip(".")
    assert run(f"generate 9X9 --braid 0.5 --seed {seed}").out == first.out
    assert run(f"generate 9×9 --seed {seed}").out != first.out


@pytest.mark.parametrize("kind", [".txt", ".csv", ".npy", ".png"])
def test_a_saved_maze_is_solved_with_no_options(run, kind):
    assert run(f"generate 6x9 --seed 2 -o maze{kind}") == (0, "", "")
    assert run(f"solve maze{kind}").status == 0


@pytest.mark.parametrize("style", ["", "--style ascii", "--style lines"])
def test_a_text_file_holds_what_would_be_printed(run, style):
    run(f"generate 3x4 --seed 2 {style} -o maze.txt")
    assert Path("maze.txt").read_text() == run(f"generate 3x4 --seed 2 {style}").out
