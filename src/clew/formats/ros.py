"""ROS map_server maps: a YAML file that places a picture in the world."""

import math
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np

from clew.cells import Array
from clew.errors import FormatError
from clew.formats.guess.picture.pixels import Pixels, decode, flattened
from clew.frame import Frame
from clew.maze import Maze, Source, sourced

MODES = "trinary", "scale", "raw"
# The cost of a cell rises evenly with its occupancy, from 1 when free towards this.
DEAREST = 10
# A map's YAML is seven short lines. These bound the work of parsing one that is not.
MAX_CHARACTERS = 65_536
MAX_DEPTH = 20


def read_ros(text: str, path: Path | None, name: str, **maze_options: Any) -> Maze:  # noqa: ANN401
    """Return the map that the YAML describes. Its image is found from `path`, the YAML's own."""
    keys = _keys(text)
    file = _word(keys, "image")
    mode = _word({"mode": MODES[0]} | keys, "mode").lower()
    occupancy = _occupancy(mode, keys)
    resolution, origin = _number(keys, "resolution"), _origin(keys)
    image = _image(path.parent / file if path else Path(file))
    pixels, (rows, columns) = image.colours, image.colours.shape[:2]
    if pixels.ndim == 2:
        occupancy, shades = occupancy[::3], pixels
    else:
        shades = pixels[..., 0].astype(np.uint16) + pixels[..., 1] + pixels[..., 2]
    walls = (occupancy >= 1)[shades]
    if image.opacity is not None and mode != "raw":
        walls |= image.opacity < 255
    cost = None
    if mode != "trinary" and ((occupancy > 0) & (occupancy < 1))[shades].any():
        cost = (1 + (DEAREST - 1) * occupancy)[shades]
    frame = Frame((rows, columns), resolution, origin)
    maze_options.setdefault("frame", frame)
    maze_options.setdefault("cost", cost)
    maze = Maze(walls=walls, **maze_options)
    summary = f"{rows}×{columns} ROS map, {mode}, {frame.resolution:g} m a cell"
    return sourced(maze, Source(name, summary, flattened(image), str(file)))


def _image(file: Path) -> Pixels:
    # A pipe or a device is not a file, and reading one might never end.
    if not file.is_file():
        raise FormatError(
            f"its image {str(file)!r:.200} is not there. Keep the two files together."
        )
    return decode(file.read_bytes(), str(file))


def _keys(text: str) -> dict[str, object]:
    """Return the YAML's mapping. Its scalars are left as text, so 5e-2 is still a number."""
    import yaml

    if len(text) > MAX_CHARACTERS:
        raise FormatError(f"a ROS map's YAML may have at most {MAX_CHARACTERS:,} characters.")
    try:
        depths = accumulate(
            isinstance(event, yaml.CollectionStartEvent)
            - isinstance(event, yaml.CollectionEndEvent)
            for event in yaml.parse(text, yaml.BaseLoader)
        )
        deep = any(depth > MAX_DEPTH for depth in depths)
        keys = None if deep else yaml.load(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        at = error.problem_mark
        line, column = (at.line + 1, at.column + 1) if at else (None, None)
        raise FormatError(f"this is not YAML: {error.problem}.", None, line, column) from None
    except yaml.YAMLError, ValueError, OverflowError:
        raise FormatError("this is not YAML: it has a forbidden character.") from None
    if deep:
        raise FormatError("this YAML is nested too deeply to be a ROS map.")
    if not isinstance(keys, dict):
        raise FormatError("a ROS map's YAML has lines such as 'image: map.pgm'.")
    return keys


def _occupancy(mode: str, keys: dict[str, object]) -> Array[np.float64]:
    """For each sum of red, green and blue, return from 0 for free to 1 for occupied or unknown."""
    grey = np.arange(3 * 255 + 1) / 3
    if mode not in MODES:
        raise FormatError(f"mode must be trinary, scale or raw, not {mode!r:.40}.")
    if mode == "raw":
        return np.minimum(grey.round() / 100, 1)
    free, occupied = _number(keys, "free_thresh"), _number(keys, "occupied_thresh")
    if not 0 <= free <= occupied <= 1:
        raise FormatError(
            f"free_thresh is {free:g} and occupied_thresh is {occupied:g}. "
            "Both must be from 0 to 1, and free_thresh the lesser."
        )
    negate = _word({"negate": "0"} | keys, "negate").lower()
    if negate not in {"0", "1", "false", "true", "no", "yes"}:
        raise FormatError(f"negate must be 0 or 1, not {negate!r:.40}.")
    chance = (grey if negate in {"1", "true", "yes"} else 255 - grey) / 255
    between = np.interp(chance, [free, occupied], [0, 1]) if mode == "scale" else 1
    return np.select([chance >= occupied, chance <= free], [1.0, 0.0], between)


def _origin(keys: dict[str, object]) -> tuple[float, float, float]:
    origin = keys.get("origin")
    if not isinstance(origin, list) or len(origin) != 3:
        raise FormatError("a ROS map needs a line 'origin: [x, y, yaw]' with three numbers.")
    x, y, yaw = (_number({"origin": part}, "origin") for part in origin)
    return x, y, yaw


def _word(keys: dict[str, object], key: str) -> str:
    word = keys.get(key)
    if not isinstance(word, str) or not word:
        raise FormatError(f"a ROS map needs one value for {key!r}.")
    return word


def _number(keys: dict[str, object], key: str) -> float:
    word = _word(keys, key)
    try:
        if math.isfinite(number := float(word)):
            return number
    except ValueError:
        pass
    raise FormatError(f"{key} must be a number, not {word!r:.40}.")
