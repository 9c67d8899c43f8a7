"""What the page can ask for. Each job takes the request's JSON, and runs in a worker process."""

import json
import zlib
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from clew.drawing.replay.packing import dumps
from clew.errors import ClewError
from clew.formats.guess.picture.pixels import raise_pixel_limit
from clew.generate import METHODS, generate
from clew.movement import RULES
from clew.play import document, opening, saving, searching
from clew.play.wording import plainly

# What the page's menus offer.
CHOICES = {"methods": searching.TITLES, "generators": METHODS}


class Reply(NamedTuple):
    """An HTTP response, as plain data that can leave a process."""

    body: bytes
    status: int = 200
    kind: str = "application/json"
    extension: str = ""


def prepare() -> None:
    """Do nothing, so that a worker has imported the library before the first search."""


def run(name: str, body: bytes) -> Reply:
    """Do a job, and turn whatever is wrong with its request into a sentence."""
    raise_pixel_limit()
    try:
        return JOBS[name](**json.loads(body))
    except ClewError as error:
        return refusal(plainly(error))
    except MemoryError:
        return refusal("There is not enough memory. Try a smaller maze.")
    except (LookupError, TypeError, ValueError, AttributeError, OSError, zlib.error) as error:
        return refusal(f"clew could not use this request: {error!r:.200}")


def refusal(sentence: str) -> Reply:
    return _json({"error": sentence})._replace(status=422)


def _json(data: object) -> Reply:
    return Reply(dumps(data, quick=True).encode())


def _search(maze: document.Document, shown: list[str]) -> Reply:
    return _json(searching.results(document.to_maze(maze), shown))


def _open(files: dict[str, str], options: dict[str, Any]) -> Reply:
    return _json(opening.upload(files, options))


def _generate(rows: int, columns: int, method: str, braid: float, seed: int, thin: bool) -> Reply:
    document.check_size(rows, columns)
    if not (thin or method == "caves"):
        # Each room takes a wall with it, and one more closes the maze.
        rows, columns = (max((length - 1) // 2, 1) for length in (rows, columns))
    maze = generate(rows, columns, method=method, braid=braid, seed=seed)
    return _json(document.from_maze(maze if thin else maze.blocks()))


def _blocks(maze: document.Document) -> Reply:
    """Turn thin walls into cells. The page keeps the rules that do not name cells."""
    rooms = document.to_maze(maze)
    links = [(*(2 * np.array(ends) + 1), price) for *ends, price in rooms.links]
    blocks = rooms.replace(**RULES).blocks().replace(links=links)  # type: ignore[arg-type]
    return _json(document.from_maze(blocks))


def _save(maze: document.Document, kind: str, shown: list[str]) -> Reply:
    extension, content = saving.save(document.to_maze(maze), kind, shown)
    return Reply(content, kind="application/octet-stream", extension=extension)


JOBS: dict[str, Callable[..., Reply]] = {
    "search": _search,
    "open": _open,
    "generate": _generate,
    "blocks": _blocks,
    "save": _save,
}
