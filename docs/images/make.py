"""Make the pictures in this folder: python docs/images/make.py

The screenshots of the pages need Playwright, and Chromium on PATH.
"""

import runpy
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright
from scipy import ndimage

import clew
from clew.drawing.replay import save_page

HERE = Path(__file__).parent


def search() -> None:
    maze = clew.generate(7, 12, method="kruskal", seed=13)
    clew.draw(maze, clew.explore(maze)).save(HERE / "search.gif")


def solved(scratch: Path) -> None:
    round_maze().save(scratch / "round.png")
    maze = clew.read(scratch / "round.png")
    clew.draw(maze, clew.solve(maze)).save(scratch / "solved.png")
    keep(Image.open(scratch / "solved.png"), "solved.png")


def round_maze(rings: int = 8, sectors: int = 30) -> Image.Image:
    """Bend a generated maze round a hall, with a blue dot at its rim and a red one in the hall."""
    passages = clew.generate(rings, sectors, method="wilson", seed=11).passages
    size, hall, ring, wall = 1920, 300, 80, 14
    image = Image.new("RGB", (size, size), "white")
    pen = ImageDraw.Draw(image)

    def at(row: float, column: float) -> tuple[float, float]:
        radius, angle = hall + row * ring, 2 * np.pi * column / sectors
        return size / 2 + radius * np.cos(angle), size / 2 + radius * np.sin(angle)

    def draw_wall(one: tuple[int, int], other: tuple[int, int]) -> None:
        for place in np.linspace(one, other, 100):
            pen.circle(at(*place), wall / 2, "#232733")

    for (row, column), sides in np.ndenumerate(passages):
        if not sides & clew.UP and (row, column) != (0, 4):
            draw_wall((row, column), (row, column + 1))
        if not sides & clew.LEFT:
            draw_wall((row, column), (row + 1, column))
        if row == rings - 1:
            draw_wall((rings, column), (rings, column + 1))
    pen.circle(at(rings - 0.5, 22.5), 20, "#0072b2")
    pen.circle((size / 2, size / 2), 20, "#d55e00")
    return image.reduce(4)


def terrain() -> clew.Maze:
    hills = ndimage.gaussian_filter(np.random.default_rng(3).random((20, 30)), 1.7)
    height = (hills - hills.min()) / np.ptp(hills)
    cost = np.where(height > 0.7, np.inf, np.maximum(height * 12 - 3, 1).round())
    return clew.Maze(cost=cost, moves=8, start=(3, 2), goal=(16, 27))


def results(scratch: Path) -> None:
    """Put a route, a field and a trace side by side."""
    rooms, land = clew.generate(14, 20, seed=4, braid=0.2), terrain()
    caves = clew.generate(60, 90, method="caves", seed=5).replace(moves=8)
    shown = [
        (rooms, clew.solve(rooms)),
        (caves, clew.distances(caves)),
        (land, clew.explore(land, method="astar")),
    ]
    side_by_side(scratch, shown, "results.png")


def side_by_side(scratch: Path, shown: list[tuple[clew.Maze, object]], name: str) -> None:
    sheet = Image.new("RGB", (1500, 345), "white")
    for place, (maze, result) in enumerate(shown):
        clew.draw(maze, result).save(scratch / "result.png")
        image = Image.open(scratch / "result.png").convert("RGB")
        image.thumbnail((488, 345), Image.Resampling.BOX)
        sheet.paste(image, (506 * place, 0))
    keep(sheet, name)


def rules(scratch: Path) -> None:
    """Put hexagons, a seam with links, and a wide unit side by side."""
    rocks = np.random.default_rng(8).random((8, 10)) < 0.22
    hexes = clew.Maze(walls=rocks, moves=6, layout="odd-r", start=(1, 0), goal=(6, 8))
    rooms = np.zeros((7, 10), bool)
    rooms[:, 4] = rooms[3, 4:] = rooms[3:, 9] = True
    links = [((1, 7), (5, 6), 1), ((6, 1), (6, 7), 20)]
    joined = clew.Maze(walls=rooms, wrap=(False, True), links=links, start=(4, 2), goal=(5, 8))
    hall = np.zeros((7, 10), bool)
    hall[[0, 2, 3, 4], 3] = hall[2:, 7] = True
    wide = clew.Maze(walls=hall, size=2, start=(0, 0), goal=(5, 8))
    shown = [(maze, clew.solve(maze)) for maze in (hexes, joined, wide)]
    side_by_side(scratch, shown, "rules.png")


def towers(scratch: Path) -> None:
    with chdir(scratch):
        runpy.run_path(str(HERE.parents[1] / "examples/tower_defence.py"))
    keep(Image.open(scratch / "towers.png").reduce(2), "towers.png")


def replay(scratch: Path) -> None:
    maze = terrain()
    methods = "dfs", "bfs", "dijkstra", "astar", "greedy"
    traces = [clew.explore(maze, method=method) for method in methods]
    save_page(scratch / "search.html", maze, traces, first=3)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 700})
        page.goto((scratch / "search.html").as_uri())
        page.wait_for_selector("main[aria-busy=false]")
        page.fill("#scrub", str(len(traces[3]) * 2 // 3))
        page.locator("#scrub").blur()
        page.screenshot(path=scratch / "replay.png")
    keep(Image.open(scratch / "replay.png"), "replay.png")


def playground(scratch: Path) -> None:
    rows, columns = np.indices((19, 17))
    cost = np.where(np.hypot(rows - 13, columns - 12) < 3.2, 4.0, 1.0)
    cost[2:12, 9] = cost[11, 5:9] = cost[2, 6:9] = cost[15:, 4] = np.inf
    maze = clew.Maze(cost=cost, moves=6, layout="odd-r", start=(7, 3), goal=(9, 14))
    clew.write(scratch / "marsh.npy", maze)
    command = [sys.executable, "-m", "clew", "play", "marsh.npy", "--no-browser", "--port", "0"]
    with Popen(command, cwd=scratch, stdout=PIPE, text=True) as server, sync_playwright() as tool:
        try:
            browser = tool.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1400, "height": 760})
            page.goto(server.stdout.readline())
            page.wait_for_selector("h1:has-text('marsh')")
            page.keyboard.press("r")
            page.wait_for_selector("#notices > *", state="detached")
            page.fill("#scrub", str(len(clew.explore(maze, method="astar")) + 99))
            page.locator("#scrub").blur()
            page.screenshot(path=scratch / "playground.png")
        finally:
            server.terminate()
    keep(Image.open(scratch / "playground.png"), "playground.png")


def keep(image: Image.Image, name: str) -> None:
    image.convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE, 3).save(
        HERE / name, optimize=True
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        search()
        for make in solved, results, rules, towers, replay, playground:
            make(Path(folder))
