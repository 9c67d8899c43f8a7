"""The playground in a browser. What it holds is checked by running the Python that it offers."""

import os
import signal
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from browsing import cell_points, look, near, pinch, touch
from PIL import Image

import clew
from clew.drawing.scene import palette as inks
from clew.generate import METHODS
from clew.numerals import counted, number

EXAMPLES = Path(__file__).parents[2] / "examples"
SHAPE = 7, 12
START, GOAL = (3, 2), (3, 9)
SEND = """([kind, files, text]) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of files) transfer.items.add(new File([Uint8Array.from(bytes)], name));
    if (text) transfer.setData("text/plain", text);
    document.body.dispatchEvent(kind === "drop"
        ? new DragEvent(kind, {dataTransfer: transfer, bubbles: true})
        : new ClipboardEvent(kind, {clipboardData: transfer, bubbles: true}));
}"""


class Playground:
    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.wait_for_selector("#panes[aria-busy=false]")

    def new(self, shape=SHAPE, kind="", thin=False):
        page = self.page
        page.click("#new")
        page.select_option("#making select", kind)
        page.fill("#making [name=rows]", str(shape[0]))
        page.fill("#making [name=columns]", str(shape[1]))
        if kind:
            page.fill("[name=seed]", "7")
        if thin:
            page.check("[name=thin]")
        page.click("text=Make it")
        self.shows(shape)

    def shows(self, shape):
        self.page.wait_for_selector("#facts:has-text('{}×{}')".format(*shape), state="attached")
        self.settle()
        # Notices lie over the board, where they would be taken for the maze.
        hiding = self.page.add_style_tag(content="#notices { display: none }")
        self.point = cell_points(self.page, shape)
        hiding.evaluate("(style) => style.remove()")

    def drag(self, *cells, tool=None, button="left"):
        if tool:
            self.page.click(f"#tools [value={tool}]")
        mouse = self.page.mouse
        mouse.move(*self.point(cells[0]))
        mouse.down(button=button)
        for cell in cells[1:]:
            mouse.move(*self.point(cell))
        mouse.up(button=button)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def send(self, kind, files=(), text=""):
        self.page.evaluate(SEND, [kind, [[name, list(data)] for name, data in files], text])

    def python(self):
        """Run the program that the page offers, and return its names."""
        self.settle()
        self.page.click("#save")
        self.page.click("text=Copy the Python")
        self.page.wait_for_selector("#program[open]")
        exec(self.page.inner_text("#program pre"), names := {})
        self.page.click("#program >> text=Close")
        return names

    def maze(self):
        """Return the maze, once the page's route is seen to be the library's."""
        names = self.python()
        route, said = names["trace"].route, self.page.inner_text(".sentence")
        ending = route and f"{counted(route.steps, 'step')} and costs {number(route.cost)}"
        assert said.endswith(ending or "no route")
        return names["maze"]

    def download(self, kind, folder):
        self.page.click("#save")
        with self.page.expect_download() as download:
            self.page.click(f"#saving [value='{kind}']")
        download.value.save_as(file := folder / download.value.suggested_filename)
        return file


@pytest.fixture
def playing(visit, server):
    @contextmanager
    def play(address=None, **options):
        with visit(address or server.address, **options) as page:
            playground = Playground(page)
            playground.settle()
            yield playground

    return play


@pytest.fixture
def play(playing):
    with playing() as playground:
        playground.new()
        yield playground


def cells(mask):
    return [(row, column) for row, column in np.argwhere(mask).tolist()]


def test_walls_are_drawn_erased_undone_and_redone(play):
    play.drag((0, 5), (6, 5))
    maze = play.maze()
    assert (cells(maze.walls), clew.solve(maze)) == ([(row, 5) for row in range(7)], None)
    play.drag((0, 5), (1, 5))
    play.drag((6, 5), button="right")
    play.drag((5, 4), (5, 6), tool="erase")
    assert cells(play.maze().walls) == [(2, 5), (3, 5), (4, 5)]
    play.press(*["Control+z"] * 3, "Control+Shift+z")
    assert cells(play.maze().walls) == [(row, 5) for row in range(2, 7)]
    play.drag((3, 0), (3, 11), tool="wall")
    assert cells(~play.maze().walls[3:4]) == [(0, 2), (0, 9)]
    assert play.page.get_attribute("#redo", "aria-disabled") == "true"


def test_costs_ends_and_goals(play):
    play.page.click("#tools [value=cost]")
    play.page.fill("#amount input", "2.5")
    play.drag((0, 6), (6, 6))
    play.drag(START, (1, 1))
    play.drag(GOAL, (5, 10))
    play.drag((0, 11), tool="goal")
    play.drag((6, 0))
    play.drag((6, 0))
    maze = play.maze()
    assert cells(maze.cost == 2.5) == [(row, 6) for row in range(7)]
    assert (maze.start, maze.goals) == ((1, 1), ((5, 10), (0, 11)))


def test_a_change_ends_the_old_search(play):
    play.page.fill("#scrub", "2")
    play.page.click("#play")
    play.drag((2, 5), (4, 5))
    play.settle()
    assert (play.page.inner_text(".progress"), play.page.inner_text("#play")) == (
        "finished",
        "Play",
    )
    assert clew.solve(play.maze()).steps == 11


def test_every_method_can_be_stepped_and_raced_and_the_field_shown(play):
    page = play.page
    page.check("[name=moves][value='8']")
    play.drag((1, 5), (5, 5))
    maze = play.maze()
    page.fill("#scrub", "2")
    for key, method in enumerate(["dfs", "bfs", "dijkstra", "astar", "greedy", "jps"], 1):
        play.press(str(key))
        play.settle()
        assert page.inner_text(".progress") == f"step 2 of {len(clew.explore(maze, method=method))}"
    play.press("r", "7")
    play.settle()
    assert page.locator(".method :checked").all_inner_texts() == ["Jump points", "Distance field"]
    page.locator("canvas").last.focus()
    look(page)
    assert f"{number(clew.solve(maze).cost)} to the goal" in page.inner_text(".inspector >> nth=1")
    assert {"trace", "field"} <= set(play.python())
    page.check("[name=moves][value='4']")
    play.settle()
    assert page.inner_text(".sentence").startswith("This method cannot search a maze with four")


def test_everything_can_be_done_by_keyboard(play):
    play.page.locator("#new").blur()
    play.press("c", "ArrowRight", "Enter", "ArrowUp", "p", "Enter", "ArrowUp", "g", "Enter")
    play.press("ArrowLeft", "s", "Enter")
    maze = play.maze()
    assert (cells(maze.walls), cells(maze.cost > 1)) == ([(3, 3)], [(2, 3)])
    assert (maze.start, maze.goals) == ((1, 2), (GOAL, (1, 3)))


@pytest.mark.parametrize("size", [(360, 740), (740, 360), (568, 320)])
def test_a_phone_draws_with_one_finger_and_zooms_with_two(playing, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    with playing(viewport=viewport, has_touch=True, is_mobile=True) as play:
        play.new()
        for part in "canvas", "#play", "#race", "#save", "#tools [value=look]":
            box = play.page.locator(part).bounding_box()
            assert box["x"] + box["width"] <= size[0]
            assert box["y"] + box["height"] <= size[1]
        touch(play.page, [play.point((1, 5))], [play.point((4, 5))])
        pinch(play.page, play.point((5, 6)))
        play.page.wait_for_selector(".fit[aria-disabled=false]")
        assert cells(play.maze().walls) == [(row, 5) for row in range(1, 5)]


def test_each_generator_gives_the_librarys_maze(playing):
    with playing() as play:
        for size, method in enumerate(METHODS, 4):
            made = clew.generate(size, 6, method=method, seed=7).blocks()
            play.new(made.shape, method)
            assert (play.maze().walls == made.walls).all()


def test_thin_walls_are_drawn_along_the_lines(play):
    play.new((5, 6), "prim", thin=True)
    play.drag((2, 1), (2, 4), tool="erase")
    play.drag((2, 2.5), tool="wall")
    opened = play.maze().passages[2, 1:4] & clew.RIGHT
    assert opened.tolist() == [clew.RIGHT, 0, clew.RIGHT]


def test_resizing_keeps_what_fits(play):
    play.drag((0, 4), (6, 4))
    for name, length in ("rows", "9"), ("columns", "8"):
        play.page.fill(f"#rules [name={name}]", length)
        play.press("Enter")
    maze = play.maze()
    assert (maze.shape, maze.goals) == ((9, 8), ((3, 7),))
    assert cells(maze.walls) == [(row, 4) for row in range(7)]


def test_a_reload_loses_nothing(play):
    play.drag((1, 5), (5, 5))
    play.drag((0, 0), tool="cost")
    play.press("2", "r")
    play.settle()
    play.page.fill("#scrub", "9")
    before = play.page.inner_text("main")
    play.page.reload()
    play.page.wait_for_selector(".progress:has-text('step 9')")
    assert play.page.inner_text("main") == before
    assert play.page.get_attribute("#tools [value=cost]", "aria-pressed") == "true"
    play.page.click("#undo")
    maze = play.maze()
    assert (maze.cost, maze.walls.sum()) == (None, 5)


def test_downloads(play, tmp_path, visit):
    play.drag((1, 5), (5, 5))
    text = play.download("maze", tmp_path)
    assert (text.suffix, clew.read(text).walls.sum()) == (".txt", 5)
    play.drag((0, 0), (0, 11), tool="cost")
    route = clew.solve(play.maze())
    for kind in "maze", ".npy":
        assert clew.solve(clew.read(play.download(kind, tmp_path))) == route
    for kind in ".png", ".gif":
        with Image.open(play.download(kind, tmp_path)) as image:
            assert image.format == kind[1:].upper()
    assert play.download(".svg", tmp_path).read_text(encoding="utf-8").startswith("<svg")
    with visit(play.download(".html", tmp_path).as_uri()) as page:
        page.keyboard.press("End")
        assert page.inner_text(".sentence") == play.page.inner_text(".sentence")


def test_pasted_text_in_doubt_asks_for_clicks(play):
    play.send("paste", text="S.#.\n.x..\n#..G")
    play.page.wait_for_selector("#notices button")
    assert "=" not in play.page.inner_text("#notices")
    play.page.click("#notices button:has-text('Walls are')")
    play.shows((3, 4))
    assert cells(play.maze().walls) == [(0, 2), (1, 1), (2, 0)]

    play.send("paste", text="S.#.S\n.....\n#...G")
    play.shows((3, 5))
    play.page.wait_for_selector("text=Click where the start is.")
    play.drag((0, 2))
    play.page.wait_for_selector("text=That is a wall.")
    play.drag((0, 4))
    maze = play.maze()
    assert (maze.start, maze.goals) == ((0, 4), ((2, 4),))


def test_a_dropped_picture_shows_its_walls_and_asks_for_its_ends(play):
    rooms = clew.generate(4, 6, seed=3).blocks()
    pixels = np.where(rooms.walls, 20, 235).astype(np.uint8).repeat(16, 0).repeat(16, 1)
    Image.fromarray(pixels).save(file := BytesIO(), "png")
    play.send("drop", [("<b>closed.png", file.getvalue())])
    play.shows(pixels.shape)
    assert play.page.inner_text("h1") == "<b>closed.png"
    play.drag((24, 24))
    play.page.wait_for_selector("text=Click where the goal is.")
    play.drag((120, 184))
    play.page.wait_for_selector(".sentence:has-text('The route has')")
    maze = play.maze()
    assert maze.walls[8::16, 8::16].tolist() == rooms.walls.tolist()

    def tinted():
        red, green, _ = np.moveaxis(look(play.page).astype(int), -1, 0)
        return (red > green + 60).mean()

    shown = tinted()
    play.page.uncheck("#tint")
    assert shown > tinted() + 0.2


def test_a_bad_file_gets_a_sentence_and_loses_nothing(play):
    play.drag((1, 5), (5, 5))
    play.page.set_input_files("#file", {"name": "a.bin", "mimeType": "a/b", "buffer": b"\0\1\2"})
    assert "a.bin: this is binary data" in play.page.inner_text("#notices .file")
    assert play.maze().walls.sum() == 5


def test_slow_work_can_be_cancelled(play):
    play.page.click("#new")
    play.page.select_option("#making select", "wilson")
    for name in "rows", "columns":
        play.page.fill(f"#making [name={name}]", "5700")
    play.page.check("[name=thin]")
    play.page.click("text=Make it")
    play.page.click("#notices >> text=Cancel")
    play.drag((1, 5), (5, 5))
    assert play.maze().shape == SHAPE


def test_it_opens_its_file_and_outlives_its_server(playing, serving):
    with serving(EXAMPLES / "classic.txt") as server, playing(server.address) as play:
        play.shows((4, 5))
        assert play.maze().start == (3, 2)
        os.killpg(server.pid, signal.SIGINT)
        server.wait()
        play.drag((3, 4))
        assert play.page.inner_text("#notices .maze").startswith("clew play has stopped.")
        assert not near(look(play.page), inks.palette()[inks.ROUTE]).any()
        port = server.address.split(":")[2].split("/")[0]
        with serving(port=port) as again, play.page.context.new_page() as page:
            page.goto(again.address)
            page.wait_for_selector(".sentence:has-text('The route has')")
            assert Playground(page).maze().walls[3, 4]


def test_it_works_inside_a_frame(browser, server):
    with browser.new_page() as page:
        page.set_content(f'<iframe src="{server.address}" width="1000" height="640"></iframe>')
        frame = page.frame_locator("iframe")
        frame.locator(".sentence:has-text('The route has')").wait_for()
        frame.locator("canvas").click(position={"x": 150, "y": 150})
        frame.locator("#undo[aria-disabled=false]").wait_for()


def test_links_are_dragged_or_clicked_and_erased(play):
    play.page.click("#tools [value=link]")
    play.page.fill("#amount input", "0.5")
    play.drag((3, 3), (0, 9))
    play.drag((6, 0))
    play.drag((6, 11))
    play.drag((5, 5), (5, 7))
    play.drag((5, 7), tool="erase")
    maze = play.maze()
    assert maze.links == (((3, 3), (0, 9), 0.5), ((6, 0), (6, 11), 0.5))
    assert clew.solve(maze).cost == 4.5


def test_each_rule_of_movement_reaches_the_library_and_a_saved_maze(play, tmp_path):
    def rules(maze):
        names = "moves", "cut_corners", "wrap", "size", "pay", "lengths", "direction_cost"
        return [getattr(maze, name) for name in names]

    page = play.page
    page.check("[name=moves][value='8']")
    page.select_option("[name=cutCorners]", "one")
    page.check("[name=wrapColumns]")
    page.click("summary")
    page.select_option("[name=pay]", "mean")
    fields = {"[name=size]": 2, "[name=vertical]": 2, "[name=diagonal]": 3}
    for field, value in (fields | {"[placeholder=←]": 0.5, "#compass [placeholder=↗]": 0}).items():
        page.fill(field, str(value))
        play.press("Enter")
    wanted = [8, "one", (False, True), 2, "mean", (2, 1, 3), {(-1, 1): np.inf, (0, -1): 0.5}]
    assert rules(play.maze()) == wanted
    file = play.download("maze", tmp_path)
    page.set_input_files("#file", file)
    page.wait_for_selector(f"h1:has-text('{file.name}')")
    assert rules(play.maze()) == wanted


def test_a_rule_that_is_refused_is_said_and_can_be_undone(play):
    play.page.check("[name=moves][value='6']")
    play.page.check("[name=wrapRows]")
    assert "odd number of shifted rows" in play.page.inner_text("#notices .maze")
    play.page.click("#undo")
    assert play.maze().layout == "odd-r"
    assert not play.page.is_visible("#notices .maze")


def test_hexagons_turn_thin_walls_into_cells(play):
    play.new((4, 5), "prim", thin=True)
    play.page.check("[name=moves][value='6']")
    play.page.wait_for_selector("#facts:has-text('hexagons')")
    assert (play.maze().walls == clew.generate(4, 5, method="prim", seed=7).blocks().walls).all()


def test_a_number_still_being_typed_is_not_lost_to_a_stroke(play):
    play.page.fill("[name=size]", "2")
    play.drag((0, 5))
    maze = play.maze()
    assert (maze.size, cells(maze.walls)) == (2, [(0, 5)])
    play.page.focus("[name=moves]:checked")
    play.press("ArrowRight")
    assert play.maze().moves == 8
