"""Generated mazes, written by clew and in other people's dialects, read back the same."""

import io
import json
import random
import tracemalloc

import numpy as np
import pytest

import clew
from clew import DOWN, LEFT, RIGHT, UP
from clew.formats import load, render
from clew.formats.queries import read_queries


def facts(maze):
    cost = None if maze.cost is None else np.where(maze.walls, 0, maze.cost).tolist()
    passages = None if maze.passages is None else maze.passages.tolist()
    ends = maze.start, sorted(maze.goals)
    return (
        maze.walls.tolist(),
        cost,
        passages,
        ends,
        maze.moves,
        maze.cut_corners,
        maze.frame,
        maze.inflated,
    )


def any_maze(rng):
    shape = tuple(rng.integers(1, 7, 2).tolist())
    parts = {"moves": int(rng.choice([4, 4, 8]))}
    kind = rng.integers(6)
    if kind in {0, 1, 2}:
        parts["walls"] = rng.random(shape) < rng.choice([0, 0.3, 0.7, 1])
        parts["cut_corners"] = "one" if parts["moves"] == 8 and kind else "never"
    if kind in {2, 3}:
        parts["cost"] = rng.choice(
            [1, 2, 3, 6, 9, 10, 0.1, 1e-9, np.inf][: rng.integers(1, 10)], shape
        )
    if kind in {3, 4}:
        parts["passages"] = rng.integers(16, size=shape)
    if kind == 5:
        parts["passages"] = clew.generate(*shape, braid=0.5, seed=int(rng.integers(99))).passages
    parts["inflated"] = kind < 3 and rng.random() < 0.2
    if rng.random() < 0.8:
        parts["start"] = rng.integers(shape)
    if rng.random() < 0.1:
        parts["frame"] = clew.Frame(shape, 0.05, (-1.5, 2, 0.3))
    return clew.Maze(goal=rng.integers(shape, size=(rng.integers(3), 2)), **parts)


@pytest.mark.parametrize("name", ["maze.txt", "maze.csv", "maze.npy"])
def test_what_is_written_reads_back_the_same_or_is_refused(tmp_path, name):
    rng, written = np.random.default_rng(1), 0
    for _ in range(400):
        maze = any_maze(rng)
        try:
            clew.write(tmp_path / name, maze)
        except clew.ClewError as error:
            refusal = str(error)
        else:
            written, refusal = written + 1, None
            assert facts(clew.read(tmp_path / name)) == facts(maze)
        assert refusal is None or (".npy" in refusal and name != "maze.npy")
    assert written > 150


@pytest.mark.parametrize("format", ["digits", "ascii"])
def test_thin_walls_are_written_as_blocks_when_asked(format):
    rng = np.random.default_rng(2)
    for _ in range(400):
        maze = any_maze(rng)
        if maze.cost is None and maze.frame is None and maze.blocks().passages is None:
            assert facts(load(render(maze, format), "maze")) == facts(maze.blocks())


def test_other_programs_can_read_what_is_written(tmp_path):
    cost = [[1, 2.5], [np.inf, 4]]
    for name in "maze.csv", "maze.npy":
        clew.write(tmp_path / name, clew.Maze(cost=cost, start=(0, 0), goal=(1, 1), moves=8))
    assert np.loadtxt(tmp_path / "maze.csv", delimiter=",").tolist() == cost
    assert np.load(tmp_path / "maze.npy").tolist() == cost


def test_options_go_before_the_settings_in_a_file():
    maze = clew.Maze(cost=[[1, 2]], start=(0, 0), goal=(0, 1), moves=8, cut_corners="one")
    for format in "costs", "npy":
        again = load(render(maze, format), "maze", moves=4, start=(0, 1))
        assert (again.moves, again.start, again.goals) == (4, (0, 1), ((0, 1),))


def test_a_refused_write_leaves_the_old_file(tmp_path):
    (file := tmp_path / "maze.txt").write_text("69")
    with pytest.raises(clew.ClewError, match=r"cannot hold costs. Use \.csv or \.npy"):
        clew.write(file, clew.Maze(cost=[[1, 2]]))
    with pytest.raises(clew.ClewError, match=r"clew\.draw"):
        clew.write(tmp_path / "maze.png", clew.Maze(walls=[[0]]))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["69"]


def spelled(maze, symbols):
    cells = np.array(symbols, object)[maze.walls.astype(int)]
    cells[maze.start], cells[maze.goals[0]] = symbols[2:]
    return cells.tolist()


def joined(symbols, separator="", before="", after=""):
    return lambda maze: "\n".join(
        before + separator.join(row) + after for row in spelled(maze, list(symbols))
    )


def printed(maze):
    return np.array2string(
        np.array(spelled(maze, [0, 1, 6, 9])), threshold=10**6, max_line_width=30
    )


CELL_DIALECTS = {
    "digits": joined("0169"),
    "indented": joined(".#SE", before="    ", after="  "),
    "blocks": joined(" █AB"),
    "letters": joined("oxsf"),
    "spaced": joined("-#sg", " ", after=" "),
    "csv": joined("0123", ",", after=","),
    "semicolons": joined(["0,0", "1,0", "6,0", "9,0"], ";"),
    "tabs": joined(["FALSE", "TRUE", "S", "G"], "\t"),
    "quoted": joined(['"."', '"*"', '"P"', '"G"'], ", "),
    "floats": joined([f"{number:.18e}" for number in (0, 1, 6, 9)], " "),
    "python": lambda maze: f"maze = {spelled(maze, list(' #SG'))}",
    "strings": lambda maze: json.dumps(
        ["".join(row) for row in spelled(maze, list(" #SG"))], indent=1
    ),
    "json": lambda maze: json.dumps({"name": "x", "grid": spelled(maze, [False, True, "S", "G"])}),
    "java": lambda maze: "int[][] m = {\n" + joined("0169", ", ", "{", "},")(maze) + "\n};",
    "printed": printed,
}

BOX = dict(enumerate(" ╵╷│╴┘┐┤╶└┌├─┴┬┼"))


def plus(maze, width=2, post="+"):
    cells = spelled(maze.blocks(), list(" #SG"))
    return "\n".join(
        "".join(
            (post, "- "[cell != "#"] * width, "| "[cell != "#"], cell.center(width))[
                r % 2 * 2 + c % 2
            ]
            for c, cell in enumerate(row)
        )
        for r, row in enumerate(cells)
    )


def box(maze, step=1):
    walls = np.pad(maze.blocks().walls, 1)
    sides = walls[:-2, 1:-1], walls[2:, 1:-1], walls[1:-1, :-2], walls[1:-1, 2:]
    arms = sum(side * bit for side, bit in zip(sides, (UP, DOWN, LEFT, RIGHT), strict=True))
    return "\n".join(
        "".join(map(BOX.get, row)) for row in (arms * walls[1:-1, 1:-1])[::step].tolist()
    )


def underscores(maze):
    rows = [
        "|" + "".join("_ "[room & DOWN > 0] + "| "[room & RIGHT > 0] for room in row)
        for row in maze.passages.tolist()
    ]
    return "\n".join([" _" * maze.shape[1], *rows])


def pyamaze(maze):
    rooms = [
        f'"{row + 1, column + 1}",'
        + ",".join("01"[int(room) & side > 0] for side in (RIGHT, LEFT, UP, DOWN))
        for (column, row), room in np.ndenumerate(maze.passages.T)
    ]
    return "\n".join(["  cell  ,E,W,N,S", *rooms])


def hexadecimal(maze):
    bits = enumerate((UP, RIGHT, DOWN, LEFT))
    digits = sum((maze.passages & side == 0) << bit for bit, side in bits)
    return "\n".join("".join(f"{digit:X}" for digit in row) for row in digits.tolist())


ROOM_DIALECTS = {
    "plus": plus,
    "narrow": lambda maze: plus(maze, 1),
    "micromouse": lambda maze: plus(maze, 3, "o"),
    "box": box,
    "compact": lambda maze: box(maze, 2),
    "underscores": underscores,
    "pyamaze": pyamaze,
    "hex": hexadecimal,
}

HEADINGS = ["", "\n\n", "My maze\n", "// level 1, by Ann\n\n", "# Maze data\n#\n# 1 is a wall\n"]


def generated(seed, least=2):
    rows, columns = np.random.default_rng(seed).integers(least, 9, 2)
    return clew.generate(rows, columns, method=["backtracker", "prim"][seed % 2], seed=seed)


def dressed(text, seed):
    rng = random.Random(seed)
    text = rng.choice(HEADINGS) + text + rng.choice(["", "\n", "\n\n", "\nThe end\n"])
    return text.replace("\n", rng.choice(["\n", "\r\n"])).encode(rng.choice(["utf-8", "utf-16"]))


@pytest.mark.parametrize("dialect", CELL_DIALECTS)
def test_cells_in_every_dialect(dialect):
    for seed in range(40):
        maze = generated(seed).blocks()
        if seed % 2 and dialect != "blocks":
            caves = np.random.default_rng(seed).random(maze.shape) < 0.3
            maze = maze.replace(walls=caves & maze.walls)
        data = dressed(CELL_DIALECTS[dialect](maze), seed)
        assert facts(load(data, "maze")) == facts(maze), seed


@pytest.mark.parametrize("dialect", ROOM_DIALECTS)
def test_rooms_in_every_dialect(dialect):
    for seed in range(40):
        maze = generated(seed, least=3)
        data = dressed(ROOM_DIALECTS[dialect](maze), seed)
        assert facts(load(data, "maze", start=maze.start, goal=maze.goals)) == facts(maze), seed


@pytest.mark.parametrize("dialect", ["digits", "letters", "spaced", "csv", "quoted", "java"])
def test_a_row_that_has_lost_or_gained_a_cell_is_never_skipped(dialect):
    for seed in range(60):
        rng = random.Random(seed)
        text = CELL_DIALECTS[dialect](generated(seed).blocks())
        walls = [at for at, symbol in enumerate(text) if symbol in "1x#*"]
        at = rng.choice([walls[0], walls[-1], rng.choice(walls)])
        damaged = text[:at] + rng.choice(["", text[at] * 2, "z"]) + text[at + 1 :]
        with pytest.raises(clew.FormatError):
            load(dressed(damaged, seed), "maze")


def mutations(data, seed, count):
    rng = random.Random(seed)
    scraps = [
        b"",
        b"\n",
        b" ",
        b"\t",
        b",",
        b";",
        b'"',
        b"[",
        b"]",
        b"-",
        b"|",
        b"+",
        b"_",
        b"\xff",
    ]
    scraps += [b"9" * 30, b"1e999", b"nan", b"S", b":", b"=", "┼".encode(), "²".encode(), data[:9]]
    for _ in range(count):
        mutant = data
        for _ in range(rng.choice([1, 1, 2, 6])):
            at = rng.randrange(len(mutant) + 1)
            mutant = (
                mutant[:at] + rng.choice(scraps) + mutant[at + rng.choice([0, 1, 1, 3, 20, 999]) :]
            )
        yield mutant


def samples():
    rooms = clew.generate(2, 3, seed=1)
    yield from (write(rooms.blocks()).encode() for write in CELL_DIALECTS.values())
    yield from (write(rooms).encode() for write in ROOM_DIALECTS.values())
    priced = clew.Maze(cost=[[1, 2.5], [np.inf, 4]], start=(0, 0), frame=clew.Frame((2, 2), 1))
    yield from (render(priced, "costs"), render(priced, "npy"))
    rules = {"lengths": (1, 2), "wrap": (1, 0), "links": [((0, 0), (1, 1), 2)], "pay": "mean"}
    yield render(priced.replace(direction_cost={(0, 1): 2}, **rules), "costs")
    yield render(priced.replace(direction_cost={(0, 1): np.ones((2, 2))}, **rules), "npy")
    yield b"2\n2 3\nS.#\n#.G\n3 4\nS...\n.##.\n...G\n"
    yield "Maze 1\n🟩⬜⬛\n⬛⬜🟥\n\nMaze 2\n🟩⬜\n⬜🟥\n".encode()
    for array in np.eye(3), np.array([list("S.#"), list("#.G")]):
        np.save(stream := io.BytesIO(), array)
        yield stream.getvalue()
    yield b"type octile\nheight 2\nwidth 3\nmap\n..@\nT..\n"
    yield b"B93\nC6E\n\n0,0\n2,1\n"


def test_fuzzed_files_end_in_a_maze_or_a_format_error():
    formats = [None] * 8 + [
        "costs",
        "costs",
        "lines",
        "digits",
        "hex",
        "pyamaze",
        "movingai",
        "npy",
    ]
    outcomes = {"maze": 0, "error": 0}
    for seed, data in enumerate(samples()):
        for turn, mutant in enumerate(mutations(data, seed, 250)):
            try:
                load(mutant, "maze", format=formats[turn % 16], wall=[None, None, "1"][turn % 3])
                outcomes["maze"] += 1
            except clew.FormatError as error:
                outcomes["error"] += 1
                message = str(error)
                assert message.isprintable(), mutant
    assert min(outcomes.values()) > 300


@pytest.mark.parametrize(
    "data",
    [
        b"version 1\n0 m 3 2 0 0 2 1 2.5\n",
        b"start_row,start_column,goal_row,goal_column\n0,0,1,2\n",
    ],
)
def test_fuzzed_queries_end_in_queries_or_a_format_error(tmp_path, data):
    maze, read = clew.Maze(walls=np.zeros((2, 3))), 0
    for mutant in mutations(data, 0, 500):
        (tmp_path / "queries").write_bytes(mutant)
        try:
            read += len(read_queries(tmp_path / "queries", maze).starts)
        except clew.FormatError:
            continue
    assert 0 < read < 400


def huge_array():
    header = {"descr": "|u1", "fortran_order": False, "shape": (20_000, 20_000)}
    np.lib.format.write_array_header_1_0(stream := io.BytesIO(), header)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"type octile\nheight 20000\nwidth 20000\nmap\n..\n", "limit"),
        (huge_array(), "limit"),
        (b'cell,E,W,N,S\n"(20000, 20000)",0,0,0,0\n', "limit"),
        (b"#" * 20_000 + b"\n# #" * 20_000, "limit"),
        (b"[" * 100_000 + b"0,1" + b"]" * 100_000, "nested"),
        (b'{"a":' * 100_000, "nested"),
    ],
    ids=["map", "npy", "pyamaze", "padding", "lists", "objects"],
)
def test_a_file_that_claims_too_much_is_refused_in_little_memory(data, message):
    tracemalloc.start()
    try:
        with pytest.raises(clew.FormatError, match=message):
            load(data, "maze")
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_numpy_finds_the_walls_among_the_costs_and_clew_the_costs_under_them(tmp_path):
    clew.write(file := tmp_path / "maze.npy", clew.Maze(walls=[[0, 1, 0]], cost=[[1, 7, 1]]))
    assert np.load(file).tolist() == [[1, np.inf, 1]]
    assert clew.solve(clew.read(file).replace(walls=[[0, 0, 0]]), (0, 0), (0, 2)).cost == 8


def with_rules(maze, rng):
    """The maze with some rules of movement, or as it is if they cannot be combined."""
    floor = np.argwhere(~maze.walls)
    rules = {
        "lengths": (rng.random(rng.integers(2, 4)) + 0.1).tolist(),
        "pay": "mean",
        "wrap": (rng.random(2) < 0.6).tolist(),
        "size": 2,
        "links": [(*rng.choice(floor, 2), rng.random() + 1e-7) for _ in floor[:2]],
        "direction_cost": {(0, 1): np.inf, (-1, 0): 1 / 3},
        "layout": str(rng.choice(["odd-r", "even-r", "odd-q", "even-q", "axial"])),
    }
    if rng.random() < 0.5:
        rules["direction_cost"] |= {step: rng.random(maze.shape) + 1 for step in [(1, 0), (0, -1)]}
    rules = {name: rule for name, rule in rules.items() if rng.random() < 0.3}
    try:
        return maze.replace(**rules, moves=6 if "layout" in rules else maze.moves)
    except clew.ClewError:
        return maze


def rules_of(maze):
    factors = {
        step: np.asarray(cost).tolist() for step, cost in (maze.direction_cost or {}).items()
    }
    return maze.layout, maze.lengths, maze.pay, maze.links, maze.wrap, maze.size, factors


@pytest.mark.parametrize("name", ["maze.txt", "maze.csv", "maze.npy"])
def test_every_rule_of_movement_is_kept_or_the_format_is_refused(tmp_path, name):
    rng, file, newer = np.random.default_rng(3), tmp_path / name, 0
    for _ in range(400):
        plain = any_maze(rng)
        maze = with_rules(plain, rng)
        try:
            clew.write(file, maze)
        except clew.ClewError:
            assert name != "maze.npy"
            continue
        again = clew.read(file)
        assert (facts(again), rules_of(again)) == (facts(maze), rules_of(maze))
        needed = maze.inflated or rules_of(maze) != rules_of(plain)
        assert (b"version=2" in file.read_bytes()) == needed
        newer += needed
    assert newer > 80


@pytest.mark.parametrize("format", ["digits", "npy"])
def test_a_file_from_a_later_version_says_so(format):
    data = render(clew.Maze(walls=[[0, 0]], pay="mean"), format)
    later = data.replace(b"version=2 walls", b"version=3 tiles")
    with pytest.raises(clew.FormatError, match=r"later clew wrote this, in version 3.*Upgrade"):
        load(later, "maze")


def test_other_moves_leave_a_files_layout_behind():
    data = render(clew.Maze(walls=[[0, 0]], moves=6, layout="odd-r", pay="mean"), "digits")
    maze = load(data, "maze", moves=8, wrap=(False, True))
    assert (maze.moves, maze.layout, maze.pay, maze.wrap) == (8, None, "mean", (False, True))
