"""Mazes as the pages of a PDF, ready to print. Lengths are in points, 72 to the inch."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from clew.cells import Cell, Shape
from clew.drawing.image.runs import boxes, wall_lines
from clew.drawing.scene import Scene
from clew.drawing.scene.palette import CURRENT, GOAL, PAPER, ROUTE, hex_of
from clew.drawing.scene.tiles import Tiles
from clew.errors import ClewError
from clew.extras import needing
from clew.files import File, replacing
from clew.maze import Maze
from clew.search.solve import solve

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

MM = 72 / 25.4
PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (8.5 * 72, 11 * 72)}
# Letter is 18 mm shorter than A4, and A4 is 6 mm narrower. With these margins at the page's sides
# and ends, either prints whole on the other, even where a printer leaves 5 mm blank.
SIDE_MARGIN, END_MARGIN = 15 * MM, 23 * MM
# The strip over and under the maze that holds the words, and their size.
STRIP, TEXT = 10 * MM, 10
# A pencil cannot follow a narrower corridor, and a wider one is no easier.
SMALLEST_CELL, LARGEST_CELL = 1 * MM, 25 * MM
# As shares of a cell: a wall, the route, and the radius of a mark, which leaves the walls clear.
WALL_WIDTH, ROUTE_WIDTH, MARK_RADIUS = 0.12, 0.25, 0.32
# In a narrower cell a mark's letter would be under 5 points high.
LETTERED_CELL = 4 * MM
# The whole document is held in memory.
MOST_SHEETS = 1000
FONT, BOLD = "Helvetica", "Helvetica-Bold"


class Sheet(NamedTuple):
    """A maze with one start and one goal, and the words for the corner of its page."""

    maze: Maze
    caption: str


class Page(NamedTuple):
    """A page's size and margins, as it is turned, and the size of a cell on it."""

    width: float
    height: float
    across: float
    down: float
    cell: float


def page_for(shape: Shape, paper: str) -> Page:
    """Return the page, upright or on its side, that gives a maze the larger cells."""
    rows, columns = shape
    short, long = PAPERS[paper]
    turns = (short, long, SIDE_MARGIN, END_MARGIN), (long, short, END_MARGIN, SIDE_MARGIN)
    rooms = [(height - 2 * (down + STRIP), width - 2 * side) for width, height, side, down in turns]
    cells = [min(high / rows, wide / columns, LARGEST_CELL) for high, wide in rooms]
    # Rounded, as 231 mm in points divides to 230.999….
    upright, turned = np.divide(rooms, SMALLEST_CELL).round(6).astype(int)
    if (shape > upright).any() and (shape > turned).any():
        most = "{}x{}".format(*(turned if columns > rows else upright))
        raise ClewError(
            f"{rows:,}×{columns:,} cells would each be under a millimetre across on one page. "
            f"Make at most {most}, or save it as .svg for a poster."
        )
    return Page(*turns[cells[1] > cells[0]], max(cells))


def save_sheets(file: File, sheets: Sequence[Sheet], *, paper: str, key: bool = False) -> None:
    """Write a page for each maze and, with `key`, a page for each solution after them all."""
    with needing("pdf", "a worksheet"):
        from reportlab.pdfgen.canvas import Canvas

    with replacing(file) as stream:
        # Without the date and a random name inside, the same mazes give the same file.
        canvas = Canvas(stream, invariant=True, pageCompression=True)
        canvas.setTitle("Mazes" if len(sheets) > 1 else "Maze")
        canvas.setCreator("clew")
        canvas.setAuthor("")
        canvas.setSubject("")
        for solved in [False, True] if key else [False]:
            for number, (maze, caption) in enumerate(sheets, 1):
                title = "Solution" if solved else "Maze"
                page = page_for(maze.shape, paper)
                canvas.setPageSize((page.width, page.height))
                _words(canvas, page, f"{title} {number}" if len(sheets) > 1 else title, caption)
                _maze(canvas, page, Scene(maze, solve(maze) if solved else None))
                canvas.showPage()
        canvas.save()


def _words(canvas: Canvas, page: Page, title: str, caption: str) -> None:
    top = page.height - page.down - TEXT
    canvas.setFont(BOLD, TEXT + 2)
    canvas.drawString(page.across, top, title)
    canvas.setFont(FONT, TEXT)
    task = "From the circle at the top left to the square at the bottom right"
    canvas.drawRightString(page.width - page.across, top, task)
    canvas.setFont(FONT, TEXT - 2)
    canvas.drawRightString(page.width - page.across, page.down, caption)


def _maze(canvas: Canvas, page: Page, scene: Scene) -> None:
    """Draw in the middle of the page, with a cell as the unit and y running down."""
    rows, columns = scene.maze.shape
    canvas.translate((page.width - columns * page.cell) / 2, (page.height + rows * page.cell) / 2)
    canvas.scale(page.cell, -page.cell)
    _walls(canvas, Tiles(scene))
    if scene.route is not None and scene.route.steps:
        line = canvas.beginPath()
        first, *others = (scene.route.waypoints[:, ::-1] + 0.5).tolist()
        line.moveTo(*first)
        for point in others:
            line.lineTo(*point)
        canvas.setStrokeColor(hex_of(ROUTE))
        canvas.setLineWidth(ROUTE_WIDTH)
        canvas.setLineCap(1)  # Round.
        canvas.setLineJoin(1)
        canvas.drawPath(line)
    assert scene.start is not None
    _mark(canvas, scene.marked_goals[0], "G", page.cell >= LETTERED_CELL)
    _mark(canvas, scene.start, "S", page.cell >= LETTERED_CELL)


def _walls(canvas: Canvas, tiles: Tiles) -> None:
    """Draw the walls in pure black, which needs no coloured ink and no halftone."""
    rows, columns = tiles.ground.shape
    canvas.setLineWidth(WALL_WIDTH)
    canvas.setLineCap(2)  # Square.
    if tiles.thin:
        level, upright = wall_lines(tiles.walls)
        canvas.lines([(x, y, x + length, y) for x, y, length in level.tolist()])
        canvas.lines([(x, y, x, y + length) for x, y, length in upright.tolist()])
        return
    # One path, so that no viewer shows a seam between two boxes.
    rock = canvas.beginPath()
    for _, *box in boxes(tiles.ground).tolist():
        rock.rect(*box)
    if tiles.walls.any():
        canvas.drawPath(rock, stroke=0, fill=1)
    out = WALL_WIDTH / 2
    canvas.rect(-out, -out, columns + 2 * out, rows + 2 * out)


def _mark(canvas: Canvas, cell: Cell, letter: str, lettered: bool) -> None:
    """Draw the start as a green disc, as puzzles have it, and the goal as a red square."""
    canvas.saveState()
    canvas.translate(cell[1] + 0.5, cell[0] + 0.5)
    canvas.scale(MARK_RADIUS, -MARK_RADIUS)
    canvas.setFillColor(hex_of(CURRENT if letter == "S" else GOAL))
    canvas.roundRect(-1, -1, 2, 2, 1 if letter == "S" else 0.2, stroke=0, fill=1)
    if lettered:
        canvas.setFillColor(hex_of(PAPER))
        # Helvetica's capitals are 0.72 of its size, so this centres one that is a radius high.
        canvas.setFont(BOLD, 1 / 0.72)
        canvas.drawCentredString(0, -0.5, letter)
    canvas.restoreState()
