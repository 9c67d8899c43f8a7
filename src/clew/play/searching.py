"""The results that the page shows after each change."""

from clew.drawing.replay import COMPARED, MOST_CELLS, data, fits
from clew.drawing.scene import Result, Scene
from clew.drawing.scene.narration import WORDS
from clew.errors import ClewError
from clew.maze import Maze
from clew.play.wording import plainly
from clew.search.distances import distances
from clew.search.explore import explore
from clew.search.solve import solve

FIELD = "field"
TITLES = {name: WORDS[name].title for name in (*COMPARED, "jps")} | {FIELD: "Distance field"}
# On a larger maze, running every method for the table would keep the route waiting.
MOST_COMPARED = 400**2


def results(maze: Maze, shown: list[str]) -> list[data.Data]:
    """Return a row for each method, with all of its result if it is one of those shown."""
    return [
        {"name": name, "title": title} | (_whole if name in shown else _figures)(maze, name)
        for name, title in TITLES.items()
    ]


def result(maze: Maze, name: str) -> Result:
    """Return a field, or a method's search, or only its route if a page could not hold that."""
    if name == FIELD:
        return distances(maze)
    return explore(maze, method=name) if fits(maze) else solve(maze, method=name)


def _whole(maze: Maze, name: str) -> data.Data:
    large = f"Searches and fields are shown on up to {MOST_CELLS:,} cells."
    try:
        if name == FIELD and not fits(maze):
            raise ClewError(large)
        scene = Scene(maze, result(maze, name))
        notes = (
            {} if fits(maze) else {"summary": data.outcome(scene) or "No route.", "reading": large}
        )
    except ClewError as error:
        scene, notes = Scene(maze), dict.fromkeys(["summary", "refusal"], _refusal(error, name))
    return data.result(scene) | notes | {"name": name, "title": TITLES[name]}


def _figures(maze: Maze, name: str) -> data.Data:
    if name == FIELD or maze.shape[0] * maze.shape[1] > MOST_COMPARED:
        return {}
    try:
        return data.figures(explore(maze, method=name))
    except ClewError as error:
        return {"refusal": _refusal(error, name)}


def _refusal(error: ClewError, name: str) -> str:
    """The library knows a method by a short name, which the page does not show."""
    return plainly(error).replace(f"{name.capitalize()} ", "This method ", 1)
