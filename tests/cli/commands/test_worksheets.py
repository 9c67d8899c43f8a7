"""`clew generate -o sheet.pdf`, as PDFium prints it."""

import sys
from pathlib import Path

import numpy as np
import pypdfium2
import pytest

import clew
from clew.drawing.scene.palette import ROUTE, palette

MM = 72 / 25.4
A4, LETTER = (210, 297), (215.9, 279.4)


def pages(file, scale=2):
    """Return each page's words and pixels, and its size in millimetres."""
    with pypdfium2.PdfDocument(file) as document:
        return [
            (
                page.get_textpage().get_text_bounded(),
                np.asarray(page.render(scale=scale).to_pil().convert("RGB")).astype(int),
                np.divide(page.get_size(), MM),
            )
            for page in document
        ]


def tiles_of(pixels, shape):
    """Return the colour at each room, doorway and post of a maze with thin walls."""
    black = pixels.max(axis=2) < 80
    # The outer wall is far longer than any line of the words.
    rows, columns = (np.flatnonzero(n > 0.9 * n.max()) for n in (black.sum(1), black.sum(0)))
    rows, columns = (
        np.linspace(at[at < at[0] + 9].mean(), at[at > at[-1] - 9].mean(), 2 * count + 1)
        for at, count in zip((rows, columns), shape, strict=True)
    )
    return pixels[np.ix_(rows.round().astype(int), columns.round().astype(int))]


def test_each_page_is_the_maze_of_its_seed_and_the_solutions_follow(run):
    assert run("generate 20x30 --method prim --braid 0.5 --seed 7 --count 3 --key -o s.pdf") == (
        0,
        "",
        "",
    )
    printed = pages("s.pdf")
    assert len(printed) == 6
    for place, (words, pixels, _) in enumerate(printed):
        solved, number = divmod(place, 3)
        assert f"{'Solution' if solved else 'Maze'} {number + 1}" in words
        assert f"clew generate 20x30 --method prim --braid 0.5 --seed {7 + number}" in words
        maze = clew.generate(20, 30, method="prim", braid=0.5, seed=7 + number)
        tiles = tiles_of(pixels, maze.shape)
        doorways = np.indices(tiles.shape[:2]).sum(axis=0) % 2 == 1
        assert ((tiles.max(axis=2) < 80) == maze.blocks().walls)[doorways].all()
        on_route = np.abs(tiles[1::2, 1::2] - palette()[ROUTE]).max(axis=2) < 30
        expected = sorted(clew.solve(maze)[1:-1]) if solved else []
        assert list(map(tuple, np.argwhere(on_route))) == expected


@pytest.mark.parametrize("size", ["1x1", "20x30", "60x9", "100x100", "40x50 --method caves"])
@pytest.mark.parametrize(("paper", "size_in_mm"), [("", A4), ("--paper Letter", LETTER)])
def test_a_page_is_vectors_that_print_whole_on_either_paper(run, size, paper, size_in_mm):
    run(f"generate {size} --seed 1 {paper} -o s.pdf")
    [(_, pixels, page)] = pages("s.pdf", scale=1)
    assert sorted(page) == pytest.approx(size_in_mm, abs=0.1)
    assert b"/Subtype /Image" not in Path("s.pdf").read_bytes()
    inked = np.argwhere(pixels.min(axis=2) < 250)[:, ::-1] / MM
    both = np.minimum(A4, LETTER)[:: 1 if page[0] < page[1] else -1]
    # Whichever edge the printer lines up, 4 mm are left all round.
    assert (inked.min(axis=0) > page - both + 4).all()
    assert (inked.max(axis=0) < both - 4).all()


def test_a_wide_maze_turns_the_page(run):
    for size, turned in ("20x30", True), ("30x20", False), ("3x4", False):
        run(f"generate {size} -o s.pdf")
        [(_, _, (width, height))] = pages("s.pdf", scale=0.1)
        assert (width > height) == turned


def test_the_seed_in_the_corner_makes_the_same_file(run):
    seed = run("generate 5x5 -o first.pdf").err.split()[-1].rstrip(".")
    assert f"--seed {seed}" in pages("first.pdf")[0][0]
    run(f"generate 5x5 --seed {seed} -o again.pdf")
    assert Path("again.pdf").read_bytes() == Path("first.pdf").read_bytes()


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("5x5 --count 2", "-o sheets.pdf"),
        ("5x5 --key -o s.png", "--key is for worksheets"),
        ("5x5 --paper a4 -o s.svg", "--paper is for worksheets"),
        ("5x5 --count 0 -o s.pdf", "from 1 to 1,000"),
        ("5x5 --count 1001 -o s.pdf", "from 1 to 1,000"),
        ("5x5 --style lines -o s.pdf", "--style is for text"),
        ("8000x8000 --count 1000 -o s.pdf", "at most 231x180"),
        (f"5x5 --seed {2**64 - 1} --count 2 -o s.pdf", "seed must be"),
    ],
)
def test_what_cannot_be_printed_is_refused(run, line, advice):
    assert advice in run(f"generate {line}").refusal
    assert not list(Path().glob("s.*"))


def test_a_missing_library_gets_the_command_that_installs_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "reportlab.pdfgen.canvas", None)
    assert run("generate 5x5 -o s.pdf").refusal.endswith('pip install ".[pdf]"')


@pytest.mark.parametrize("shape", [(3, 3), (20, 30), (70, 50)])
def test_a_sheet_is_solved_as_the_maze_that_it_shows(run, shape):
    run("generate {}x{} --seed 5 --count 2 -o s.pdf".format(*shape))
    for seed, page in (5, ""), (6, "--page 2"):
        pixels = np.array(run(f"solve s.pdf --json {page}").record["route"])
        across = (pixels - pixels[0]) / (pixels[-1] - pixels[0])
        rooms = np.rint(across * np.subtract(shape, 1)).astype(int)
        assert set(map(tuple, rooms.tolist())) == set(clew.solve(clew.generate(*shape, seed=seed)))
