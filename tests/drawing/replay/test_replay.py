import shutil
from contextlib import contextmanager
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

import clew
from clew.drawing.numerals import number
from clew.drawing.replay import save_page
from clew.drawing.scene import palette as inks
from clew.drawing.scene.narration import name, progress, sentence
from clew.drawing.scene.palette import palette
from clew.drawing.scene.playback import Playback
from clew.maze import Source, sourced

METHODS = "dfs", "bfs", "dijkstra", "astar", "greedy"
# Press a key so many times, and note what the page says each time.
WALK = """([key, times]) => Array.from({length: times}, () => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    const text = (id) => document.getElementById(id).textContent;
    const items = [...document.querySelectorAll("#entries li")];
    const entries = items.map((item) => [...item.children].map((part) => part.textContent));
    return [text("progress"), text("sentence"), entries];
})"""


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def opened(browser, tmp_path):
    """Open a maze's page. Afterwards, it must have made no complaint and asked for nothing."""

    @contextmanager
    def open_page(maze, methods=METHODS, first=0, **options):
        file = tmp_path / "search.html"
        save_page(file, maze, [clew.explore(maze, method=each) for each in methods], first=first)
        complaints, requests = [], []
        with browser.new_page(**options) as page:
            page.on("console", lambda message: complaints.append(message.text))
            page.on("pageerror", lambda error: complaints.append(error.message))
            page.on("request", lambda request: requests.append(request.url))
            page.goto(file.as_uri())
            page.wait_for_selector("main[aria-busy=false]")
            yield page
        assert complaints == []
        assert requests == [file.as_uri()]

    return open_page


def moment_of(page):
    return int(page.input_value("#scrub"))


def test_stepping_both_ways_shows_the_real_stack_and_queues(opened, terrain, waiting_lists):
    with opened(terrain) as page:
        for place, method in enumerate(METHODS, 1):
            page.keyboard.press("Home")
            page.keyboard.press(str(place))
            playback = Playback(clew.explore(terrain, method=method), terrain.shape)
            forwards = page.evaluate(WALK, ["ArrowRight", playback.end])
            backwards = page.evaluate(WALK, ["ArrowLeft", playback.end - 1])
            assert backwards == forwards[-2::-1]
            for moment, (phase, said, _) in enumerate(forwards, 1):
                assert (phase, said) == (
                    progress(playback, moment),
                    sentence(playback, moment),
                )
            for (*_, shown), waiting in zip(forwards, waiting_lists(playback.trace), strict=False):
                listed = [
                    [name(cell)] + ([] if key is None else [number(key)]) for cell, key in waiting
                ]
                assert shown[:40] == listed[:40]


def test_the_cells_are_coloured_by_their_state(opened, classic):
    def corners(page):
        picture = Image.open(BytesIO(page.locator("#maze").screenshot())).convert("RGB")
        rows, columns = np.nonzero((np.asarray(picture) == palette()[inks.WALL]).all(axis=-1))
        maze = np.asarray(picture)[rows.min() : rows.max(), columns.min() : columns.max()]
        return maze[6 :: len(maze) // 4, 6 :: len(maze) // 4][:4, :5]

    def coloured(*rows):
        legend = {
            ".": inks.FLOOR,
            "#": inks.WALL,
            "?": inks.WAITING,
            "o": inks.VISITED,
            "x": inks.CUT,
        }
        return palette()[[[legend[sign] for sign in row] for row in rows]]

    with opened(classic) as page:
        page.fill("#scrub", "5")
        assert (corners(page) == coloured(".....", "##.##", "..?oo", ".?ooo")).all()
        page.fill("#scrub", "20")
        assert (corners(page) == coloured("oooxx", "##o##", "ooooo", "ooooo")).all()
        page.fill("#scrub", "1")
        assert (corners(page) == coloured(".....", "##.##", "..?..", ".?o?.")).all()


def test_mouse_and_keyboard_drive_the_player(opened, classic):
    with opened(classic) as page:
        for button, expected in ("forward", 1), ("last", 22), ("back", 21), ("first", 0):
            page.click(f"#{button}")
            assert moment_of(page) == expected
        for key, expected in ("Shift+ArrowRight", 10), ("ArrowLeft", 9), ("End", 22), ("Home", 0):
            page.keyboard.press(key)
            assert moment_of(page) == expected
        page.keyboard.press("+")
        assert page.inner_text("#rate") == "4 steps/s"
        page.keyboard.press("Space")
        page.wait_for_selector("#back:enabled")
        page.click("text=Pause")
        paused = moment_of(page)
        page.wait_for_timeout(400)
        assert moment_of(page) == paused
        page.fill("#speed", page.get_attribute("#speed", "max"))
        page.click("#play")
        page.wait_for_selector("#forward:disabled")
        assert page.inner_text("#play") == "Play"
        page.click("#maze", position={"x": 400, "y": 80})
        assert page.inner_text("#sentence").startswith("popped 0,2")


def test_the_table_compares_the_methods_and_switches_between_them(opened, terrain):
    with opened(terrain, first=3) as page:
        assert page.inner_text("[aria-pressed=true]") == "A*"
        for row, method in zip(page.locator("#methods tr").all(), METHODS, strict=True):
            trace = clew.explore(terrain, method=method)
            title, *figures = row.locator("td").all_inner_texts()
            assert figures == [str(len(np.unique(trace.trail, axis=0))), number(trace.route.cost)]
            row.click()
            assert page.inner_text("#progress").startswith(title)


ODD = {
    "no route": (clew.parse("6019"), METHODS),
    "one cell": (clew.Maze(walls=[[0]], start=(0, 0), goal=(0, 0)), METHODS),
    "one-way": (
        clew.Maze(passages=np.full((3, 3), 10), start=(0, 0), goal=[(2, 2), (1, 2)]),
        METHODS,
    ),
    "jumps": (clew.generate(20, 30, method="caves", seed=1).replace(moves=8), ["jps"]),
    "one row": (clew.generate(1, 3000, seed=1), ["dfs"]),
}


@pytest.mark.parametrize("kind", ODD)
def test_odd_searches_play_to_the_end(opened, kind):
    maze, methods = ODD[kind]
    playback = Playback(clew.explore(maze, method=methods[0]), maze.shape)
    with opened(maze, methods) as page:
        page.keyboard.press("z")
        page.keyboard.press("End")
        assert page.inner_text("#sentence") == sentence(playback, playback.end)


def test_the_page_fits_a_phone_and_follows_dark_mode(opened, terrain):
    with opened(terrain, viewport={"width": 320, "height": 640}, color_scheme="dark") as page:
        page.fill("#scrub", "20")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        for part in "#maze", "#entries", "#sentence", "#play":
            box = page.locator(part).bounding_box()
            assert box["x"] + box["width"] <= 320
            assert box["y"] + box["height"] <= 640
        assert max(Image.open(BytesIO(page.screenshot())).getpixel((1, 1))[:3]) < 40


def test_a_files_name_stays_text(opened):
    title = "<img src=x onerror=alert(1)> $data &amp; {cell}.txt"
    with opened(sourced(clew.parse("609"), Source(f"private/{title}", ""))) as page:
        assert page.title() == page.inner_text("h1") == title
        assert "private" not in page.content()


def test_a_notebooks_frame_plays(browser, classic):
    with browser.new_page() as page:
        page.set_content(clew.draw(classic, clew.explore(classic))._repr_html_())
        player = page.frame_locator("iframe")
        player.locator("#forward").click()
        assert player.locator("#entries li").all_inner_texts() == ["3,3", "3,1", "2,2"]


def test_five_searches_of_501_by_501_cells_take_under_ten_megabytes(tmp_path):
    cost = np.random.default_rng(1).uniform(1, 100, (501, 501))
    cost[-2:, -2] = cost[-2, -1] = np.inf
    maze = clew.Maze(cost=cost, moves=8, start=(0, 0), goal=(500, 500))
    file = tmp_path / "search.html"
    save_page(file, maze, [clew.explore(maze, method=method) for method in METHODS])
    assert file.stat().st_size < 10e6


def test_a_maze_too_large_for_a_page_is_refused(tmp_path):
    maze = clew.Maze(walls=np.zeros((2049, 2048), bool), start=(0, 0), goal=(0, 0))
    with pytest.raises(clew.ClewError, match=r"2,048×2,048.*\.gif"):
        clew.draw(maze, clew.explore(maze)).save(tmp_path / "search.html")
    assert not list(tmp_path.iterdir())
