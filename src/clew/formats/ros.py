"""ROS map_server maps: a YAML file that places a picture in the world."""

import math
from itertools import accumulate
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from clew.cells import Array
from clew.errors import FormatError
from clew.formats.document import HEAD, Document
from clew.formats.guess.picture.pixels import Pixels, decode, flattened
from clew.formats.occupancy import layers
from clew.formats.reading import naming
from clew.frame import Frame
from clew.maze import Maze

MODES = "trinary", "scale", "raw"
TRUE, FALSE = {"1", "true", "yes", "y", "on"}, {"0", "false", "no", "n", "off"}
# What map savers paint unexplored space, and all the greys of a map that they saved. 255 is an
# editor's eraser.
UNEXPLORED, SAVED = 205, (0, 205, 254, 255)
# The weights of red, green and blue in the luma of Rec. 601, in thousandths.
LUMA = 299, 587, 114
# A map's YAML is seven short lines. This bounds the work of parsing one that is not.
MAX_DEPTH = 20


def read(document: Document) -> Maze:
    """Return the map that the YAML describes."""
    keys, request = _keys(document), document.request
    mode = _word({"mode": MODES[0]} | keys, "mode").lower()
    occupancy = _occupancy(mode, keys)
    resolution, origin = _number(keys, "resolution"), _origin(keys)
    file, image = _image(document, _word(keys, "image"))
    levels, occupancy = _levels(image, occupancy, mode)
    unknown = request.unknown or "wall"
    frame = Frame((levels.shape[0], levels.shape[1]), resolution, origin)
    ends: Any = request.cells
    facts = ["ROS map", mode, f"{frame.resolution:g} m a cell"]
    if count := np.count_nonzero(np.isnan(occupancy)[levels]):
        share = f"{count / levels.size:.0%}" if 100 * count >= levels.size else "under 1%"
        facts.append(f"{share} unknown and taken as {unknown}")
    parts = layers(levels, occupancy, unknown) | {"frame": frame} | ends
    return document.maze(parts, facts, flattened(image), file)


def _image(document: Document, name: str) -> tuple[str | None, Pixels]:
    """Return the path of the image, which is found from the YAML's own, and its pixels."""
    file = document.path.parent / name if document.path else Path(name)
    if (companions := document.request.companions) is not None:
        if (base := PureWindowsPath(name).name) in companions:
            return None, decode(companions[base], base, upright=False)
    # A pipe or a device is not a file, and reading one might never end.
    elif file.is_file():
        with naming(str(file)), file.open("rb") as stream:
            return str(file), decode(
                Document(stream, str(file)).picture(), str(file), upright=False
            )
    fix = "Keep" if document.request.companions is None else "Open"
    raise FormatError(f"its image {str(file)!r:.200} is not there. {fix} the two files together.")


def _levels(
    image: Pixels, occupancy: Array[np.float64], mode: str
) -> tuple[Array[np.integer], Array[np.float64]]:
    """Return a level for each pixel, and the occupancy of each level, with NaN for unknown."""
    pixels = image.colours
    if pixels.ndim == 3 and (pixels == pixels[..., :1]).all():
        pixels = pixels[..., 0]
    levels: Array[np.integer]
    if pixels.ndim == 2:
        levels, occupancy = pixels, occupancy[::3].copy()
        saved = np.isin(np.arange(256), SAVED)
        # Black is occupied in a saved map. In a negated one it is not.
        if mode == "trinary" and occupancy[0] == 1 and saved[pixels].all():
            occupancy[UNEXPLORED] = np.nan
    else:
        # ROS 1 takes the mean of the colours and ROS 2 the luma. The worse of the two counts.
        red, green, blue = (pixels[..., channel].astype(np.int32) for channel in range(3))
        luma = (LUMA[0] * red + LUMA[1] * green + LUMA[2] * blue + 500) // 1000
        levels = (red + green + blue) * 256 + luma
        by_mean, by_luma = occupancy[:, None], occupancy[::3]
        occupancy = np.where(
            (by_mean == 1) | (by_luma == 1), 1, np.maximum(by_mean, by_luma)
        ).ravel()
    if image.opacity is not None and mode != "raw":
        # A wall that can be seen at all is still one.
        hidden = (image.opacity == 0) | (image.opacity < 255) & (occupancy != 1)[levels]
        levels = np.where(hidden, np.int32(len(occupancy)), levels)
        occupancy = np.append(occupancy, np.nan)
    return levels, occupancy


def _keys(document: Document) -> dict[str, object]:
    """Return the YAML's mapping. Its scalars are left as text, so 5e-2 is still a number."""
    import yaml

    if len(document.head) == HEAD or len(document.opening) == HEAD:
        raise FormatError(f"a ROS map's YAML may have at most {HEAD:,} characters.")
    # ROS's own parser takes a tab for a space.
    text = "\n".join(document.lines).replace("\t", " ")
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
    """For each sum of red, green and blue, return from 0 for free to 1 for occupied, or NaN."""
    grey = np.arange(3 * 255 + 1) / 3
    if mode not in MODES:
        raise FormatError(f"mode must be trinary, scale or raw, not {mode!r:.40}.")
    if mode == "raw":
        return np.where(grey.round() > 100, np.nan, grey.round() / 100)
    free, occupied = _number(keys, "free_thresh"), _number(keys, "occupied_thresh")
    if not 0 <= free <= occupied <= 1:
        raise FormatError(
            f"free_thresh is {free:g} and occupied_thresh is {occupied:g}. "
            "Both must be from 0 to 1, and free_thresh the lesser."
        )
    negate = _word({"negate": "0"} | keys, "negate").lower()
    if negate not in TRUE | FALSE:
        raise FormatError(f"negate must be 0 or 1, not {negate!r:.40}.")
    chance = (grey if negate in TRUE else 255 - grey) / 255
    between = np.interp(chance, [free, occupied], [0, 1]) if mode == "scale" else np.nan
    return np.select([chance >= occupied, chance <= free], [1.0, 0.0], between)


def _origin(keys: dict[str, object]) -> tuple[float, float, float]:
    origin = keys.get("origin")
    if not isinstance(origin, list) or len(origin) != 3:
        raise FormatError("a ROS map needs a line 'origin: [x, y, yaw]' with three numbers.")
    # Some map savers write a yaw of nan, which ROS loads as no turn at all.
    if str(origin[2]).lower().lstrip("+-.") == "nan":
        origin = [*origin[:2], "0"]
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
