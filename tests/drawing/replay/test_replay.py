import re
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from browsing import cell_colours, cell_points, look, near, pinch
from PIL import Image
from scipy import ndimage

import clew
from clew.cli import main
from clew.drawing.replay import save_page
from clew.drawing.scene import palette as inks
from clew.drawing.scene.narration import name, progress, sentence
from clew.drawing.scene.palette import palette
from clew.drawing.scene.playback import Playback
from clew.maze import Source, sourced
from clew.movement import LAYOUTS
from clew.numerals import number

METHODS = "dfs", "bfs", "dijkstra", "astar", "greedy"
EXAMPLES = Path(__file__).parents[3] / "examples"
COSTS = clew.Maze(
    cost=[[1, 2, 3, 4, 5], [2, 9, 8, 7, 1], [1, 1, 6, 9, 1], [5, 1, 1, 1, 1]],
    start=(0, 0),
    goal=(3, 4),
)
# Press a key so many times, and note what the page says each time.
WALK = """([key, times]) => Array.from({length: times}, () => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    const text = (name) => document.querySelector(name).textContent;
    const items = [...document.querySelectorAll(".entries li")];
    const entries = items.map((item) => [...item.children].map((part) => part.textContent));
    return [`${text(".method :checked")}: ${text(".progress")}`, text(".sentence"), entries];
})"""


@pytest.fixture
def opened(visit, tmp_path):
    def open_page(maze, methods=METHODS, first=0, **options):
        file = tmp_path / "search.html"
        save_page(file, maze, [clew.explore(maze, method=each) for each in methods], first=first)
        return visit(file.as_uri(), **options)

    return open_page


@pytest.fixture
def saved(visit, tmp_path, capsys):
    """Open the page that a command saves, and give what the command said too."""

    def save(*arguments):
        main([*map(str, arguments), "-o", str(tmp_path / "saved.html")])
        return visit((tmp_path / "saved.html").as_uri()), capsys.readouterr().err

    return save


def headline(playback, moment):
    """The terminal's sentence, of which the page leads with the outcome."""
    last = sentence(playback, moment).split(". ")[-1]
    return last[0].upper() + last[1:]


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
                    headline(playback, moment),
                )
            visited = set()
            moments = zip(forwards, waiting_lists(playback.trace), playback.trace, strict=False)
            for (*_, shown), waiting, step in moments:
                visited.add(step.cell)
                listed = [
                    [name(cell)]
                    + (["visited"] if cell in visited else [] if key is None else [number(key)])
                    for cell, key in waiting
                ]
                totals = [[part.split(" = ")[-1] for part in entry] for entry in shown]
                assert totals[:40] == listed[:40]


def test_the_cells_are_coloured_by_their_state(opened, classic):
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
        assert (
            cell_colours(page, classic.shape) == coloured(".....", "##.##", "..?oo", ".?ooo")
        ).all()
        page.fill("#scrub", "20")
        assert (
            cell_colours(page, classic.shape) == coloured("oooxx", "##o##", "ooooo", "ooooo")
        ).all()
        page.fill("#scrub", "1")
        assert (
            cell_colours(page, classic.shape) == coloured(".....", "##.##", "..?..", ".?o?.")
        ).all()


def test_mouse_and_keyboard_drive_the_player(opened, classic):
    with opened(classic) as page:
        for button, expected in ("forward", 1), ("last", 22), ("back", 21), ("first", 0):
            page.click(f"#{button}")
            assert moment_of(page) == expected
        for key, expected in ("Shift+ArrowRight", 10), ("ArrowLeft", 9), ("End", 22), ("Home", 0):
            page.keyboard.press(key)
            assert moment_of(page) == expected
        page.keyboard.press("+")
        assert page.inner_text("#speed :checked") == "4 steps/s"
        page.locator("#first").blur()
        page.keyboard.press("Space")
        page.wait_for_selector("#back[aria-disabled=false]")
        page.click("text=Pause")
        paused = moment_of(page)
        page.wait_for_timeout(400)
        assert moment_of(page) == paused
        page.select_option("#speed", "1000")
        page.click("#play")
        page.wait_for_selector("#forward[aria-disabled=true]")
        assert page.inner_text("#play") == "Play"
        page.mouse.click(*cell_points(page, classic.shape)((0, 2)))
        page.click("text=Go to step")
        assert page.text_content(".sentence").startswith("Popped 0,2")


def test_the_table_compares_the_methods_and_switches_between_them(opened, terrain):
    with opened(terrain, first=3) as page:
        assert page.inner_text("[aria-pressed=true]") == "A*"
        for row, method in zip(page.locator("#methods tr").all(), METHODS, strict=True):
            trace = clew.explore(terrain, method=method)
            title, *figures = row.locator("td").all_inner_texts()
            assert figures == [str(len(np.unique(trace.trail, axis=0))), number(trace.route.cost)]
            row.click()
            assert page.inner_text(".method :checked") == title


ODD = {
    "no route": (clew.parse("6019"), METHODS),
    "one cell": (clew.Maze(walls=[[0]], start=(0, 0), goal=(0, 0)), METHODS),
    "one-way": (
        clew.Maze(passages=np.full((3, 3), 10), start=(0, 0), goal=[(2, 2), (1, 2)]),
        METHODS,
    ),
    "jumps": (clew.generate(20, 30, method="caves", seed=1).replace(moves=8), ["jps"]),
    "every rule": (
        clew.generate(8, 8, method="caves", seed=1).replace(
            moves=6, layout="even-q", wrap=(True, True), pay="mean", links=[((7, 7), (0, 0), 2)]
        ),
        METHODS[::-1],
    ),
    "one row": (clew.generate(1, 3000, seed=1), ["dfs"]),
}


@pytest.mark.parametrize("kind", ODD)
def test_odd_searches_play_to_the_end(opened, kind):
    maze, methods = ODD[kind]
    playback = Playback(clew.explore(maze, method=methods[0]), maze.shape)
    with opened(maze, methods) as page:
        page.keyboard.press("z")
        page.keyboard.press("End")
        assert page.text_content(".sentence") == headline(playback, playback.end)


def test_the_page_fits_a_phone_and_follows_dark_mode(opened, terrain):
    with opened(terrain, viewport={"width": 320, "height": 640}, color_scheme="dark") as page:
        page.fill("#scrub", "20")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        for part in "canvas", ".entries", ".sentence", "#play":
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
        assert player.locator(".entries li").all_inner_texts() == ["3,3", "3,1", "2,2"]
        player.locator("canvas").click()
        page.keyboard.press("End")
        assert player.locator(".progress").inner_text() == "Depth-first: finished"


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


def test_a_detour_is_as_long_as_what_turns_grey(opened, classic):
    with opened(classic) as page:
        greys = [0]
        for moment in range(18, 23):
            page.fill("#scrub", str(moment))
            colours = cell_colours(page, classic.shape)
            greys.append((colours == palette()[inks.CUT]).all(axis=-1).sum())
            said = re.search(r"detour of (\d+)", page.inner_text(".narration"))
            assert int(said[1] if said else 0) == greys[-1] - greys[-2]
        assert greys[-1] > 0


def test_a_shorter_search_does_not_lose_the_step(opened):
    with opened(COSTS, first=2) as page:
        page.fill("#scrub", "9")
        page.click("#methods >> text=A*")
        page.click("#methods >> text=Dijkstra")
        assert page.inner_text(".progress") == "step 9 of 11"


def test_a_star_shows_its_sums_and_its_ties(opened):
    with opened(COSTS, first=3) as page:
        page.fill("#scrub", "5")
        assert page.locator(".entries small").all_inner_texts()[:2] == ["6 + 2 = 8", "2 + 6 = 8"]
        assert page.inner_text(".reason") == (
            "3,1 had the least cost so far + estimate, 5 + 3 = 8. "
            "It tied with 0,1 and won as the newest."
        )
        assert "cost so far + estimate" in page.inner_text("#key")


def test_the_cost_so_far_is_the_cheapest_to_each_cell_that_a_star_takes(opened, terrain):
    cheapest = clew.distances(terrain, start=terrain.start).values
    with opened(terrain, ["astar"]) as page:
        for moment, step in list(enumerate(clew.explore(terrain, method="astar"), 1))[1:]:
            page.fill("#scrub", str(moment))
            assert f"estimate, {number(cheapest[step.cell])} + " in page.inner_text(".reason")


def test_each_cost_is_written_in_its_cell(opened):
    with opened(COSTS) as page:
        written = page.evaluate(
            """() => new Promise((done) => {
                const texts = [];
                CanvasRenderingContext2D.prototype.fillText = (text) => texts.push(text);
                document.querySelector(".fit").click();
                requestAnimationFrame(() => done(texts.join("")));
            })"""
        )
        assert "12345298711169151111" in written


def test_a_large_maze_can_be_looked_around_without_moving_the_search(opened):
    def middle(page):
        page.mouse.move(401, 301)
        page.mouse.move(400, 300)
        look(page)
        return np.array(re.match(r"(\d+),(\d+)", page.inner_text(".inspector")).groups(), int)

    with opened(clew.generate(200, 200, seed=1), ["bfs"], has_touch=True) as page:
        page.fill("#scrub", "9000")
        whole = middle(page)
        page.mouse.wheel(0, -1200)
        page.wait_for_selector(".fit[aria-disabled=false]")
        assert abs(middle(page) - whole).max() <= 1
        page.mouse.down()
        page.mouse.move(200, 200, steps=2)
        page.mouse.up()
        assert (middle(page) > whole + 1).all()
        page.mouse.click(400, 300)
        page.keyboard.press("f")
        page.wait_for_selector(".fit[aria-disabled=true]")
        pinch(page, (400, 300))
        page.wait_for_selector(".fit[aria-disabled=false]")
        assert moment_of(page) == 9000


@pytest.mark.parametrize("blocks", [False, True])
def test_an_overview_is_even_and_shows_the_search(opened, blocks):
    maze = clew.generate(300, 300, method="kruskal", seed=1)
    with opened(maze.blocks() if blocks else maze, ["bfs"]) as page:
        ground = look(page)[100:400, 260:500].astype(float)
        # A tartan is rows or columns that differ as wholes.
        assert max(np.ptp(ground.mean(axis=(axis, 2))) for axis in (0, 1)) < 12
        assert ground.std() > 3
        assert page.is_visible("text=Zoom in to see each wall")
        page.keyboard.press("End")
        end = look(page).astype(int)
        assert (end[..., 2] > end[..., 0] + 50).mean() > 0.05
        assert near(end, palette()[inks.ROUTE]).sum() > 300


def test_space_on_a_button_stays_there_past_the_last_step(opened, classic):
    with opened(classic) as page:
        page.fill("#scrub", "21")
        page.focus("#forward")
        for _ in range(3):
            page.keyboard.press("Space")
        assert (moment_of(page), page.inner_text("#play")) == (22, "Play")
        assert page.evaluate("document.activeElement.id") == "forward"


def test_a_cell_can_be_chosen_by_keyboard_and_the_keys_are_listed(opened, classic):
    with opened(classic) as page:
        for key in "c", "ArrowUp", "ArrowUp":
            page.keyboard.press(key)
        look(page)
        assert page.inner_text(".inspector span").startswith("1,2 · costs 1")
        assert moment_of(page) == 0
        for key in "t", "Escape", "ArrowRight", "?":
            page.keyboard.press(key)
        assert page.text_content(".sentence").startswith("Popped 0,2")
        listed = set(page.locator("#keys kbd:visible").all_inner_texts())
        assert listed >= {"Space", "Home", "End", "Esc", *"←→,.+−1RZXFCT?"}


def test_a_race_plays_two_methods_by_one_clock(opened):
    with opened(COSTS, first=3) as page:
        page.click("#race")
        page.fill("#scrub", "6")
        assert page.locator(".progress").all_inner_texts() == ["step 6 of 8", "step 6 of 11"]
        page.fill("#scrub", "16")
        assert page.locator(".progress").all_inner_texts()[0] == "finished"


@pytest.mark.parametrize("size", [(740, 360), (568, 320), (360, 740), (1024, 768)])
def test_the_maze_and_the_buttons_share_the_screen(opened, terrain, size):
    with opened(terrain, viewport=dict(zip(("width", "height"), size, strict=True))) as page:
        for part in "canvas", "#first", "#last", "#scrub", "#race":
            box = page.locator(part).bounding_box()
            assert box["x"] + box["width"] <= size[0]
            assert box["y"] + box["height"] <= size[1]
        assert page.locator("canvas").bounding_box()["height"] > size[1] / 2


@pytest.mark.parametrize(
    ("options", "key"),
    [
        (["solve", "--via", "3,0"], {"via, in order", "unreached"}),
        (["solve", "--closest"], {"closest cell", "unreached goal", "unreached", "route"}),
        (["distances"], {"unreached"}),
    ],
)
def test_a_still_page_says_what_the_terminal_does(saved, options, key):
    opening, said = saved(*options, EXAMPLES / "sealed.txt")
    with opening as page:
        assert said.endswith(f"{page.inner_text('.reason')} {page.inner_text('.sentence')}\n")
        assert key <= set(page.locator("#key li").all_inner_texts())
        assert not page.is_visible("#play")


def test_a_picture_opens_solved_with_a_bold_line_on_the_original(saved, tmp_path):
    cells = ~clew.generate(6, 6, seed=2).blocks().walls
    paper = 250, 235, 200
    pixels = np.where(cells.repeat(24, 0).repeat(24, 1)[..., None], paper, 30).astype(np.uint8)
    Image.fromarray(pixels).save(tmp_path / "maze.png")
    opening, _ = saved("solve", tmp_path / "maze.png", "--start", "36,36", "--goal", "276,276")
    with opening as page:
        assert page.inner_text(".progress") == "finished"
        line = near(look(page), palette()[inks.ROUTE])
        assert ndimage.binary_erosion(line, iterations=2).sum() > 1000
        page.keyboard.press("Home")
        assert near(look(page), paper).mean() > 0.1


def test_a_maze_too_large_to_replay_is_solved_on_a_still_page(browser, tmp_path):
    np.save(tmp_path / "wide.npy", np.eye(2049, 2048, -5, bool))
    file = tmp_path / "wide.html"
    ends = ["--start", "0,0", "--goal", "0,9", "--wall", "1"]
    assert main(["solve", str(tmp_path / "wide.npy"), *ends, "-o", str(file)]) == 0
    with browser.new_page() as page:
        page.goto(file.as_uri())
        assert page.inner_text("header p").endswith("Route: 9 steps.")
        assert page.evaluate("document.images[0].naturalWidth") >= 2048


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_hexagons_that_touch_are_those_that_the_library_joins(opened, layout):
    maze = clew.Maze(walls=np.zeros((5, 6)), moves=6, layout=layout, start=(2, 3), goal=(0, 0))
    with opened(maze, ["bfs"]) as page:
        pixels, box = look(page), page.locator("canvas").bounding_box()
        y, x = np.argwhere(near(pixels, palette()[inks.START])).mean(axis=0)
        page.fill("#scrub", "1")
        waiting = np.argwhere(near(look(page), palette()[inks.WAITING]))
        # Six hexagons make a ring, evenly round the seventh.
        assert abs(waiting.mean(axis=0) - (y, x)).max() < 3
        reach, touched = np.median(np.hypot(*(waiting - (y, x)).T)), set()
        for angle in np.radians(np.arange(0, 360, 60) + 30 * layout.endswith("q")):
            page.mouse.move(
                box["x"] + x + reach * np.cos(angle), box["y"] + y + reach * np.sin(angle)
            )
            page.evaluate("() => new Promise(requestAnimationFrame)")
            touched.add(page.inner_text(".inspector span").split()[0])
        assert touched == {name(cell) for cell in clew.explore(maze, method="bfs")[0].added}


def test_seams_links_and_wide_units_are_drawn(opened):
    def route_at(rules, *places):
        maze = clew.Maze(walls=np.zeros((5, 9)), start=(2, 1), goal=(2, 7), **rules)
        with opened(maze, ["dijkstra"]) as page:
            point, box = cell_points(page, maze.shape), page.locator("canvas").bounding_box()
            page.keyboard.press("End")
            pixels = look(page)
        spots = [np.subtract(point(place), (box["x"], box["y"])).astype(int) for place in places]
        return np.array([pixels[y, x] for x, y in spots])

    ink = palette()[inks.ROUTE]
    seam = route_at({"wrap": (False, True)}, (2, -0.4), (2, 8.4), (2, 4))
    assert near(seam, ink).tolist() == [True, True, False]
    # A quarter of the way along, an arc has risen by three quarters of its height.
    arc = route_at(
        {"links": [((2, 1), (2, 7), 1)]}, (2, 2.5), *((1.44 + d, 2.5) for d in (-0.03, 0.03))
    )
    assert near(arc[1:], ink).any() > near(arc[0], ink)
    swept, clear = route_at({"size": 2}, (3.2, 4.3), (1.2, 4.3)).astype(int)
    assert swept.sum() < clear.sum() - 40
