"""Editable mazes and repaired fields, against a fresh maze each time."""

import copy
import pickle
import threading
from dataclasses import replace

import numpy as np
import pytest
from reference import close, drawn, random_case, ruled_case, terrain_case

import clew


def random_edit(rng, case):
    """Return cells and changes for them, and the case that they make, or None if it is no maze."""
    shape = case.walls.shape
    row, column = rng.integers(shape).tolist()
    match rng.integers(6):
        case 0:
            cells = index = np.s_[
                row : row + rng.integers(1, 5), column : column + rng.integers(1, 12)
            ]
        case 1:
            cells = index = np.s_[row, :] if rng.random() < 0.3 else np.s_[row : row + 2, column]
        case 2:
            cells = np.unique(rng.integers(shape, size=(4, 2)), axis=0)
            index = tuple(cells.T)
        case _:
            cells = index = row, column
    size = case.walls[index].shape if rng.random() < 0.5 else ()
    changes = {"walls": rng.random(size) < 0.3} if rng.random() < 0.7 else {}
    if not changes or (case.cost is not None and rng.random() < 0.4):
        changes["cost"] = rng.choice([0.05, 1, 1, 1, 2, 7, np.inf], size)
    if rng.random() < (0.02 if case.passages is None else 0.4):
        changes["passages"] = rng.choice([15, 15, 15, 0, 3, 7, 8, 14], size)
    layers = {}
    for name, values in changes.items():
        old = getattr(case, name)
        usual = {"walls": False, "cost": 1.0, "passages": 15}[name]
        layers[name] = np.full(shape, usual if old is None else old, type(usual))
        layers[name][index] = values
    changed = replace(case, **layers)
    try:
        _ = changed.maze
    except clew.ClewError:
        changed = None
    return cells, {name: np.asarray(v).tolist() for name, v in changes.items()}, changed


def edit(rng, level, case):
    cells, changes, changed = random_edit(rng, case)
    if changed is None:
        with pytest.raises(clew.ClewError):
            level.edit(cells, **changes)
        return case
    level.edit(cells, **changes)
    return changed


def some_case(rng, seed):
    case = terrain_case(rng, 20, 50) if seed % 3 == 0 else random_case(rng, 24)
    return ruled_case(rng, case=case) if seed % 2 else case


@pytest.mark.parametrize("seed", range(40))
def test_long_runs_of_edits_give_the_answers_of_a_fresh_maze(seed):
    rng = np.random.default_rng(seed)
    case = some_case(rng, seed)
    level = case.maze.editable()
    for _ in range(100):
        case = edit(rng, level, case)
        fresh = case.maze
        for name in "walls", "cost", "passages", "regions":
            assert np.array_equal(getattr(level, name), getattr(fresh, name)), name
        if not len(floor := np.argwhere(fresh.regions)):
            continue
        start, goal = map(tuple, rng.choice(floor, 2).tolist())
        for ends in {"start": start}, {"goal": goal}:
            values = clew.distances(level, **ends).values
            assert np.array_equal(values, clew.distances(fresh, **ends).values)
        for method in "auto", "astar":
            route = clew.solve(level, start, goal, method=method)
            assert close(route.cost if route else np.inf, values[start])
    if len(floor):
        assert close(values, case.field([goal], inward=True))
        assert np.array_equal(clew.distances(level.frozen(), goal=goal).values, values)


@pytest.mark.parametrize("seed", range(6))
def test_jump_point_search_follows_edits(seed):
    rng = np.random.default_rng(seed)
    walls = rng.random(rng.integers(5, 90, 2)) < 0.05
    level = clew.Maze(walls=walls, moves=8).editable()
    for _ in range(150):
        top, left = rng.integers(walls.shape)
        patch = np.s_[top : top + rng.integers(1, 6), left : left + rng.integers(1, 20)]
        walls[patch] = rng.random(walls[patch].shape) < rng.choice([0, 0, 0.3, 1])
        level.edit(patch, walls=walls[patch])
        start, *goals = rng.choice(np.argwhere(~walls), 5)
        values = clew.distances(clew.Maze(walls=walls, moves=8), start=start).values
        for goal in goals:
            route = clew.solve(level, start, goal, method="jps")
            assert close(route.cost if route else np.inf, values[*goal])


@pytest.mark.parametrize("seed", range(48))
def test_a_repaired_field_is_a_fresh_one(seed):
    rng = np.random.default_rng([seed, 1])
    case = terrain_case(rng, 66, 90) if seed % 6 == 0 else some_case(rng, seed)
    level, shape = case.maze.editable(), case.walls.shape
    own = list(dict.fromkeys(case.pick(rng, rng.choice([1, 1, 3, 12]))))
    role = str(rng.choice(["start", "goal", "initial"]))
    initial = np.full(shape, np.inf)
    initial[*zip(*own, strict=True)] = rng.uniform(-9, 9, len(own))
    options = {
        "avoid": case.pick(rng, rng.choice([0, 4])),
        "limit": rng.choice([np.inf, np.inf, 4, 15]),
    }
    options["closest"] = rng.random() < 0.3
    field = clew.distances(level, **{role: initial if role == "initial" else own}, **options)
    everywhere = np.argwhere(np.ones(shape))
    held = None if seed % 4 == 0 or case.links else (field.values, field.directions)
    for _ in range(40):
        before = field.at(everywhere), field.step(everywhere) if rng.random() < 0.3 else None
        for _ in range(rng.choice([1, 1, 3])):
            case = edit(rng, level, case)
        assert np.array_equal(field.at(everywhere), before[0])
        assert before[1] is None or np.array_equal(field.step(everywhere), before[1])
        field.update()
        standing = [cell for cell in own if options["closest"] or case.maze.regions[cell]]
        if role != "initial" and not standing:
            assert not len(field.cells)
            continue
        fresh = clew.distances(
            case.maze, **{role: initial if role == "initial" else standing}, **options
        )
        assert np.array_equal(field.at(everywhere), fresh.values.ravel())
        assert np.array_equal(field.cells, fresh.cells)
        if held:
            assert np.array_equal(held[0], fresh.values)
            assert np.array_equal(held[1], fresh.directions)


def test_a_door_cuts_a_map_in_two_and_joins_it_again():
    level = drawn("S.#../..#../....G").editable()
    field, route = clew.distances(level), clew.solve(level)
    for shut, cost in (True, np.inf), (False, 6), (True, np.inf):
        level.edit((2, 2), walls=shut)
        field.update()
        assert (field.values[0, 0], level.regions.max()) == (cost, 1 + shut)
        assert (clew.solve(level) is None) == shut
    assert (2, 2) in list(route)


def test_a_cost_below_the_old_least_lowers_the_estimate():
    level = clew.Maze(walls=np.zeros((2, 40)), start=(0, 0), goal=(0, 39)).editable()
    level.edit(np.s_[1, :], cost=0.1)
    assert clew.solve(level).cost == pytest.approx(5)
    level.edit(np.s_[1, :], cost=1)
    assert clew.solve(level).cost == 39


def test_a_wall_on_a_goal_takes_it_out_of_the_field_until_it_is_opened():
    level = drawn("G...G").editable()
    field = clew.distances(level)
    for wall, values in (True, [np.inf, 3, 2, 1, 0]), (False, [0, 1, 2, 1, 0]):
        level.edit((0, 0), walls=wall)
        field.update()
        assert field.values[0].tolist() == values
        assert field.nearest[0, 1] == wall


@pytest.mark.parametrize(
    ("cells", "changes", "message"),
    [
        ((0, 0), {}, "needs walls="),
        ((0, 9), {"walls": True}, "outside"),
        ((-1, 0), {"walls": True}, "outside"),
        (np.s_[:, :, :], {"walls": True}, "pair of slices"),
        (np.s_[5, :], {"walls": True}, "pair of slices"),
        ((0, 1), {"walls": 2}, "0 and 1"),
        ((0, 1), {"cost": 0}, r"cell \(0, 1\) would be 0"),
        ((0, 1), {"cost": np.nan}, "would be nan"),
        ((0, 1), {"cost": 1e300}, "up to 1e"),
        ((0, 1), {"cost": True}, "not booleans"),
        ((0, 1), {"cost": "2"}, "array of numbers"),
        (np.s_[:, :], {"cost": [[2, 2, -1]], "walls": False}, r"cell \(0, 2\) would be -1"),
        (np.s_[:, :], {"cost": [2, 2]}, r"shape \(1, 3\)"),
        ((0, 2), {"walls": False}, r"cell \(0, 2\) would be 0"),
        ((0, 1), {"passages": 16}, "0 to 15"),
        ((0, 1), {"passages": 3}, "cut_corners"),
        ((0, 0), {"walls": True}, "links"),
        ((0, 0), {"cost": np.inf}, "links"),
    ],
)
def test_a_refused_edit_is_named_and_changes_nothing(cells, changes, message):
    rules = {"moves": 8, "cut_corners": "one", "links": [((0, 0), (0, 0), 1)]}
    level = clew.Maze(walls=[[0, 0, 1]], cost=[[1, 2, 0]], **rules).editable()
    with pytest.raises(clew.ClewError, match=message):
        level.edit(cells, **changes)
    assert (level.walls.tolist(), level.cost.tolist()) == ([[False, False, True]], [[1, 2, 0]])
    assert level.passages is None


def test_what_was_made_earlier_shares_nothing_with_an_editable_maze(tmp_path):
    maze = drawn("S2G")
    level = maze.editable()
    walls, drawing, index = level.walls, clew.draw(level), clew.Index(level)
    field = pickle.loads(pickle.dumps(clew.distances(level)))
    twins = pickle.loads(pickle.dumps(level)), copy.copy(level), level.editable()
    mazes = maze, level.frozen(), level.replace(), clew.inflate(level, 0), *twins
    level.edit((0, 1), walls=True)
    assert [clew.solve(each).cost for each in mazes] == [3] * 7
    assert (index.solve().cost, field.route((0, 0)).cost, walls.any()) == (3, 3, False)
    assert str(drawing) == str(clew.draw(maze))
    assert (type(mazes[1]), type(twins[0])) == (clew.Maze, clew.EditableMaze)
    clew.write(tmp_path / "level.npy", level)
    assert clew.solve(clew.read(tmp_path / "level.npy")) is clew.solve(level) is None


def test_a_search_in_another_thread_sees_the_map_wholly_before_or_after_an_edit():
    level = clew.Maze(cost=np.ones((150, 150)), start=(0, 0), goal=(149, 149)).editable()
    done, seen = threading.Event(), set()

    def search():
        while not done.is_set():
            seen.add(clew.solve(level).cost)
            seen.add(clew.solve(level, via=[(0, 149), (0, 149)]).cost)
            seen.add(clew.distances(level).route((0, 0)).cost)

    searchers = [threading.Thread(target=search) for _ in range(2)]
    for searcher in searchers:
        searcher.start()
    try:
        for turn in range(150):
            level.edit(np.s_[:, :], cost=1 + turn % 3)
    finally:
        done.set()
        for searcher in searchers:
            searcher.join()
    assert seen
    assert seen <= {298, 2 * 298, 3 * 298}
