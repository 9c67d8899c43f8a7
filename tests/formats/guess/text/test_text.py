"""Mazes with a symbol for each cell. Rows are split by / and the expected maze is drawn in #.SG."""

import json
from pathlib import Path

import numpy as np
import pytest

import clew
from clew.formats import load, render


def parse(text, **options):
    return clew.parse(text.replace("/", "\n"), **options)


def shown(maze):
    cells = np.where(maze.walls, "#", ".")
    for mark, ends in ("G", maze.goals), ("S", [maze.start] if maze.start else []):
        for cell in ends:
            cells[cell] = mark
    return "/".join(map("".join, cells))


PLAIN = "S.#./#.../..#G"


@pytest.mark.parametrize(
    "text",
    [
        "6010/1000/0019",
        "2010/1000/0013",
        "６０１０/１０００/００１９",
        "s.x./x.../..xg",
        "A-%-/%---/--%B",
        "M_@_/@___/__@E",
        "PO█O/█OOO/OO█F",
        "S * /*/  *G",
        "6,0,1,0/1,0,0,0/0,0,1,9",
        "6, 0, 1, 0,/1, 0, 0, 0/0, 0, 1, 9,,",
        "6;0;1;0/1;0;0;0/0;0;1;9",
        "6,0;0,0;1,0;0,0/1,0;0,0;0,0;0,0/0,0;0,0;1,0;9,0",
        "6\t0\t1\t0\t/1\t0\t0\t0\t/0\t0\t1\t9\t",
        "6，0，1，0/1，0，0，0/0，0，1，9",
        "6 0 1 0/1  0 0 0 / 0 0 1 9",
        "6,0,1,0;/1,0,0,0;/0,0,1,9;",
        "S . # ./# . . ./. . # G",
        "S\xa0.\xa0#\xa0./#\xa0.\xa0.\xa0./.\xa0.\xa0#\xa0G",
        '"S",".","#","."/"#",".",".","."/".",".","#","G"',
        '"6010"/"1000"/"0019"',
        '"6,0,1,0"/"1,0,0,0"/"0,0,1,9"',
        "6010,/1000,/0019,",
        "S,,X,/X,,,/,,X,G",
        ",,,,/,6,0,1,0/,1,0,0,0/,0,0,1,9/,,,,",
        "6.0 0.0 1.0 0.0/1. 0. 0. -0./0e+00 0.000e+00 1.000e+00 9",
        "S,False,True,false/TRUE,FALSE,False,False/False,False,True,G",
        "0,1,2,3/6,0,1,0/1,0,0,0/0,0,1,9",
        ",0,1,2,3/0,6,0,1,0/1,1,0,0,0/2,0,0,1,9",
        "V1,V2,V3,V4/6,0,1,0/1,0,0,0/0,0,1,9",
        "//6010  /1000 /0019/ /",
        "6010/    1000/    0019",
        "\t6010/\t1000\t/\t0019",
        "6010//1000//0019//",
        "6010/ /1000/ /0019/ ",
        "6010///1000///0019",
        "6,0,1,0/,,,/1,0,0,0/0,0,1,9",
        "a,b,c,d/6,0,1,0/1,0,0,0/0,0,1,9",
        "seed 42/S.#./#.../..#G",
        "3 4/6010/1000/0019",
        "3x4/6010/1000/0019",
        "4/S.#./#.../..#G",
        "3,4/6,0,1,0/1,0,0,0/0,0,1,9",
        "Maze 1/======//6010/1000/0019//by Ann, 2024-01-05",
        "Maze/6010/1000/0019",
        "Maze/----/S.#./#.../..#G",
        "Maze/----/S - # -/# - - -/- - # G",
        "LEVEL 1/S\tFALSE\tTRUE\tFALSE/TRUE\tFALSE\tFALSE\tFALSE/FALSE\tFALSE\tTRUE\tG/EOF",
        "迷宫/6010/1000/0019",
        "# A maze/#/# with comments/S.#./#.../..#G/# the end",
        "```/S.#./#.../..#G/```",
        'maze = """/S.#./#.../..#G/"""',
        "S.#./#.../..#G//RDRRDRRDRD",
        "Maze (3, 4)/6010/1000/0019/route: [(0, 0), (0, 1), (1, 1), (1, 2), (1, 3), (2, 3)]",
        "[[6,0,1,0],[1,0,0,0],[0,0,1,9]]",
        "[[6 0 1 0]/ [1 0 0 0]/ [0 0 1 9]]",
        "[6, 0, 1, 0]/[1, 0, 0, 0]/[0, 0, 1, 9]",
        "maze = np.array([ # (rows)/ [6, 0, 1, 0], # it's [it]/ [1, 0, 0, 0],/ [0, 0, 1, 9],/])",
        "int[][] maze = new int[][] {/{6, 0, 1, 0},/new int[] {1, 0, 0, 0},/{0, 0, 1, 9}};",
        "(('S', ' ', '#', ' '), ('#', ' ', ' ', ' '), (' ', ' ', '#', 'G'))",
        "[['S' ' ' '#' ' ']/ ['#' ' ' ' ' ' ']/ [' ' ' ' '#' 'G']]",
        "[[S, ., #, .], [#, ., ., .], [., ., #, G]]",
        "maze = [/ 'S # ',  # the top/ '#   ',/ '  #G',/]",
        json.dumps({"name": "a [b]", "maze": ["S.█.", "█...", "..█G"], "size": [3, 4]}),
        json.dumps([list("S.█."), list("█..."), list("..█G")]),
        json.dumps({"maze": [[6, 0, 1, 0], [1, 0, 0, 0], [0, 0, 1, 9]]}, indent=2),
    ],
)
def test_one_maze_however_it_is_spelled(text):
    assert shown(parse(text)) == PLAIN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_endings_change_nothing(encoding, ending):
    text = PLAIN.replace("#", "█").replace("/", ending)
    assert shown(load(text.encode(encoding), "maze")) == PLAIN


def test_every_classic_maze_reads_and_writes_as_it_was_typed():
    vectors = Path(__file__).parents[3].joinpath("classic.jsonl").read_text().splitlines()
    for rows in (json.loads(line)["rows"] for line in vectors):
        assert render(clew.parse("\n".join(rows)), "digits").decode().split() == rows


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("#.###/#...#/###.#", {}, "#S###/#...#/###G#"),
        ("#####/#..../....#/#####", {}, "#####/#...G/S...#/#####"),
        ("#...##/#....#/####.#", {}, "#.S.##/#....#/####G#"),
        ("...###/#....#/#...../#####.", {}, "S..###/#....#/#...../#####G"),
        ("#####/#.S.#/###.#", {}, "#####/#.S.#/###G#"),
        ("#S###/#...#/###.#", {}, "#S###/#...#/###G#"),
        ("#.###/#...#/###.#", {"goal": (0, 1)}, "#G###/#...#/###S#"),
        ("#.###/#.S.#/###.#", {}, "#.###/#.S.#/###.#"),
        ("#v###/#...→/#####", {}, "#S###/#...G/#####"),
        ("..#/.../#..", {}, "S.#/.../#.G"),
        ("S.#/.../#..", {}, "S.#/.../#.."),
        ("#####/#...#/#####", {}, "#####/#...#/#####"),
        ("3 5/0 1/2 3/#.###/#...#/###.#", {}, "#.###/#...#/###.#"),
        ('{"start": [1, 1], "maze": [[0,0,1], [0,0,0], [1,0,0]]}', {}, "..#/.../#.."),
        ("3 5/#.###/#...#/###.#", {}, "#S###/#...#/###G#"),
        ("# 1 = wall, 0 = open/10111/10001/11101", {}, "#S###/#...#/###G#"),
        ("# 0 = wall, 1 = open/10111/10001/11101", {}, "#.###/#...#/###.#"),
        ("Maze 1 of 2/#.###/#...#/###.#", {}, "#S###/#...#/###G#"),
        ("G.S.G", {}, "G.S.G"),
        ("%%%%%%/%P .G%/%. %%%/%%%%%%", {}, "######/#S.G.#/#G.###/######"),
        ("SFFF/FHFH/HFFG", {"wall": "H", "goal": "G"}, "S.../.#.#/#..G"),
        ("S.A/.#B", {"start": "a"}, "..S/.#G"),
        ("S.E/.#E", {"goal": "E"}, "S.G/.#G"),
        ("S.E/.#G", {"goal": ["E", (1, 0)]}, "S.G/G#."),
        ("600/110", {"goal": (1, 2)}, "S../##G"),
        ("633/119", {"wall": 1}, "S../##G"),
        ("1 -1 1/1 1 1", {"wall": -1}, "S#./..G"),
        ("7,0,1/1,0,8", {"start": 7, "goal": 8}, "S.#/#.G"),
        ("S+?/|~G", {"wall": ["+", "|"]}, "S#./#.G"),
        ("111/111", {"wall": 0}, "S../..G"),
        ("6 1/1 9", {}, "S#/#G"),
    ],
)
def test_the_ends_and_the_options(text, options, expected):
    assert shown(parse(text, **options)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#####/S   #/# # G/# #/#####", "#####/S...#/#.#.G/#.#../#####"),
        ("  #S###  /  # # #/  ###G# / ", "#S###/#.#.#/###G#"),
        ("   ##S#/  ##  #/ ##   #/##G####", "#####S#/####..#/###...#/##G####"),
        (" S/# ###/# # #/### #/   G", "#S###/#.###/#.#.#/###.#/###G#"),
        (" S#G /  #", ".S#G./..#.."),
        ("     / S#G /     ", "...../.S#G./....."),
        (" ## / G# /S# #/  # ", ".##./.G#./S#.#/..#."),
        ("S#G//#", "S#G/.../#.."),
        ("S # G", "S.#.G"),
        (" G /   /  S/# #/   ", ".G./.../..S/#.#/..."),
        ("  S //#  #//   G//", "..S./#..#/...G"),
        ("# # ##/#S# G#/# ## #/S = start, G = goal, # = wall", "#.#.##/#S#.G#/#.##.#"),
        ("##/G /S ", "##/G./S."),
        ("S   \r\r/#  #\r\r/#  G\r\r/", "S.../#..#/#..G"),
        ("  #G### /  # #   /  # S   /  ##### ", "#G###/#.#../#.S../#####"),
        (" #S# # #/ # # ## /  # #  #/ # ## #G", ".#S#.#.#/.#.#.##./..#.#..#/.#.##.#G"),
        ("# # # # #/# S #   #/#   # G #/# # # # #", "#####/#S#.#/#.#G#/#####"),
    ],
)
def test_spaces_are_floor_but_open_no_way_round_an_outer_wall(text, expected):
    assert shown(parse(text)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no maze here"),
        (" /\t/", "no maze here"),
        ("S . # ./#.../. . # G/. . . .", "line 2"),
        ("6000/010/0009", "line 2: this row has 3 cells, but line 1 has 4"),
        ("60000/0100/0009", "line 1: this row has 5 cells, but line 2 has 4"),
        ("6000/0109/00", "line 3: this row has 2 cells"),
        ("Title/100/6000/0109", "line 2: this row has 3 cells"),
        ("6,0,0,0,0/0,1,0,0,9/1,1", "line 3: this row has 2 cells"),
        ("S . # ./# . ../. . # G/. . . .", "line 2"),
        ("6000/0 10/0009", "line 2, column 2: a cell is missing"),
        ("6,0,0/0,,0/0,0,9", "line 2, column 2: a cell is missing"),
        ("600/010//000/009", "line 3: a blank line"),
        ("#S##/#  #/##G#//####/#  #/####", "line 4: a blank line"),
        ("Title/600/0z1/009", "line 3, column 2: unknown symbol 'z'.* wall=.1, 'z'."),
        ("6000 # top/0100/0009", "line 1"),
        ("S.\x1b/.#G", r"unknown symbol '\\x1b'"),
        ("S.\ufffd/.#G", "Save the file as UTF-8"),
        ("60\0\0009", "binary data"),
        ("S.X/.#G", "line 2, column 2: '#' and 'X' could each be a wall.*wall="),
        ("S.0/0.G", "'.' and '0' both look like floor.*wall="),
        ("606/019", "line 1, column 3: a second start.*start="),
        ("S.A/.#G", "'A' and 'S' could each be the start.*start="),
        ("S.E/.#G", "'E' and 'G' could each be the goal.*goal="),
        ("SFF/.#.", "line 1, column 3: a second 'F'.*goal='F'"),
        ("633/119", "unknown symbol '3'.*wall=1"),
        ("600/010", "line 1, column 1: there is an entry .6. but no exit .9.*goal="),
        ("000/019", "there is an exit .9. but no entry .6.*start="),
        ("0000/0110/S00G", "1 may be the floor.*wall=0 or wall=1"),
        ("1000/1101/0100/0111", "1 may be the floor"),
        ("5,8,4/7,5,5", "format='costs'"),
        ("[[6,0,1],[0,0],[0,0,9]]", "this row has 2 cells"),
        ("[[6,0,1],/[0,0,9],/[0,0", "line 3: this bracket has no partner"),
        ("[[6,0,1],/[0,0,9]/[0,0,1] 1,/[0,0,0]]", "comma or a bracket"),
        ("[1,/[6,0,1],/[0,0,9]]", "comma or a bracket"),
        ("a = [[6,0,1],[0,0,9]]/b = [[6,1,1],[0,0,9]]", "line 2: there is more than one grid"),
        ('[[{"n": 1, "s": 0}, {"n": 0, "s": 1}], [{"n": 1, "s": 0}, {"n": 0, "s": 0}]]', "records"),
    ],
)
def test_doubt_is_refused_with_its_place_and_its_fix(text, message):
    with pytest.raises(clew.FormatError, match=message) as caught:
        parse(text)
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"wall": "W"}, "no cell holds 'W'"),
        ({"start": "Q"}, "no cell holds 'Q'"),
        ({"start": "."}, "a second start"),
        ({"wall": "#", "goal": "#"}, "two roles"),
        ({"format": "gif"}, "unknown format"),
        ({"start": (0, 9)}, "outside the 3×4 maze"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(options, message):
    with pytest.raises(clew.ClewError, match=message):
        parse(PLAIN, **options)


def test_the_source_says_how_the_file_was_read(tmp_path):
    file = tmp_path / "maze.png"
    file.write_text("Title\n#.###\n#.s.#\n#####\n")
    maze = clew.read(file, moves=8)
    assert maze.moves == 8
    assert maze.source.name == str(file)
    assert maze.source.summary == (
        "3×5, wall '#', start (1, 2) at 's', goal (0, 1) in a gap, 1 line skipped"
    )


def test_an_error_has_the_file_line_and_column():
    with pytest.raises(clew.FormatError) as caught:
        load(b"\n  600\n  0z9\n", "maze.txt")
    assert (caught.value.file, caught.value.line, caught.value.column) == ("maze.txt", 3, 4)


@pytest.mark.parametrize("separator", ["", " ", ","])
def test_a_size_line_of_ones_and_zeros_is_skipped_above_a_large_maze(separator):
    rows = [separator.join(ends + "0" * 1000) for ends in "609"]
    assert clew.parse("\n".join(["1001", *rows])).shape == (3, 1001)


@pytest.mark.parametrize(
    "text",
    [
        "1 1 1 1/0 0 0 1/1 1 1 1/1 0 0 0/1 1 1 1",
        "11111/00001/11111/10000/11111/11111/11111",
        "010/010/010",
    ],
)
def test_a_small_table_with_a_route_only_over_its_ones_asks_which_is_the_wall(text):
    with pytest.raises(
        clew.FormatError, match=r"only then is there a route\. Add wall=0 or wall=1"
    ):
        parse(text)
    assert clew.solve(parse(text, wall=0))
    assert not clew.solve(parse(text, wall=1))


def two_gaps(rooms):
    walls = clew.generate(rooms, rooms, seed=rooms).blocks().walls.copy()
    walls[0, 1] = walls[-1, -2] = False
    return walls


def as_digits(walls):
    return clew.parse("\n".join(" ".join(map(str, row)) for row in walls.astype(int)))


@pytest.mark.parametrize("rooms", [4, 5, 20])
def test_a_walled_maze_that_is_sealed_has_no_route(rooms):
    walls = two_gaps(rooms)
    walls[rooms] = True
    assert clew.solve(as_digits(walls)) is None


@pytest.mark.parametrize("rooms", [2, 4, 20])
def test_a_maze_of_any_size_with_0_for_its_walls_is_not_said_to_have_no_route(rooms):
    with pytest.raises(clew.FormatError, match="wall=0"):
        as_digits(~two_gaps(rooms))


def test_a_fence_across_a_large_field_leaves_no_route():
    walls = np.zeros((20, 20), bool)
    walls[:, 7] = True
    assert clew.solve(as_digits(walls)) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("🟩⬜⬛/⬛⬜🟥", "S.#/#.G"),
        ("🟩⬜\ufe0f⬛\ufe0f/⬛\ufe0e⬜\ufe0f🟥", "S.#/#.G"),
        ("🟢 ⬜ 🧱/🧱 ⬜ 🏁", "S.#/#.G"),
        ("🟩⬜⬜/⬜⬛⬜/⬜⬜🟥", "S../.#./..G"),
        ("░░▓/▓░░", "S.#/#.G"),
        ("#####/#####/     /#####/#####", "#####/#####/S...G/#####/#####"),
        ("#####/     /#####", "#####/S...G/#####"),
        ("#####/#S# #/     /# #G#/#####", "#####/#S#.#/...../#.#G#/#####"),
        ("6x3# o/#S####/#    #/####G#", "#S####/#....#/####G#"),
        ("3x6#.o/#.####/#....#/####.#", "#S####/#....#/####G#"),
        ("3x4./S.#./#.../..#G", PLAIN),
    ],
)
def test_files_as_people_have_them(text, expected):
    assert shown(parse(text)) == expected


@pytest.mark.parametrize(
    ("text", "fixes"),
    [
        ("#####/#R.T#/#####", [{"start": "R", "goal": "T"}, {"start": "T", "goal": "R"}]),
        ("#####/#@ $#/#####", [{"start": "@", "goal": "$"}, {"start": "$", "goal": "@"}]),
        ("1,1,1,1/1,4,0,5/1,1,1,1", [{"start": 4, "goal": 5}, {"start": 5, "goal": 4}]),
        ("#####/#I.O#/#####", [{"start": "I", "goal": "O"}, {"start": "O", "goal": "I"}]),
        ("#####/#S.T#/#####", [{"goal": "T"}]),
        ("#####/#S.X#/#####", [{"goal": "X"}]),
        ("#####/#@.G#/#####", [{"start": "@"}]),
        ("255,255,0/0,255,255", [{"wall": 0}]),
        ("[[255.0, 255.0, 0], [0, 255.0, 255.0]]", [{"wall": 0}]),
    ],
)
def test_the_advice_leads_to_what_was_meant(text, fixes):
    with pytest.raises(clew.FormatError) as caught:
        parse(text)
    assert caught.value.fixes == fixes
    assert clew.solve(parse(text, **fixes[0]))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"PK\3\4" + bytes(26) + b"[Content_Types].xml", "spreadsheet.*as CSV"),
        (b"PK\3\4" + bytes(26) + b"docProps/app.xml", "spreadsheet.*as CSV"),
        (b"\xd0\xcf\x11\xe0" + bytes(26), "spreadsheet.*as CSV"),
        (b"PK\3\4" + bytes(26) + b"arr_0.npy", "npz.*numpy.save"),
        (b"PK\3\4" + bytes(26) + b"maze.txt", "zip archive"),
        (b'<?xml version="1.0"?>\n<map version="1.10"\n tilewidth="16">\n2,2,\n1,1', "Tiled.*CSV"),
        (b'{"height": 2, "layers": [{"data": [1, 0, 0, 1], "type": "tilelayer"}]}', "Tiled.*CSV"),
    ],
    ids=["excel", "openpyxl", "xls", "npz", "zip", "tmx", "tmj"],
)
@pytest.mark.parametrize("format", [None, "costs"])
def test_a_file_of_another_kind_is_named(data, message, format):
    with pytest.raises(clew.FormatError, match=message):
        load(data, "maze", format=format)
