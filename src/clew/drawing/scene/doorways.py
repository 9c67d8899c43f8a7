"""The tiles of a maze with thin walls: a room at each odd row and column, doorways and posts."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from clew.cells import DOWN, LEFT, RIGHT, UP, Array
from clew.drawing.scene.bands import fill

type Part = tuple[slice, slice]
type Wrap = tuple[bool, bool]

ROOMS, POSTS = np.s_[1::2, 1::2], np.s_[2:-1:2, 2:-1:2]


class Doorways(NamedTuple):
    """Some tiles, the rooms before and after them, and the sides that lead on and back."""

    tiles: Part
    before: Part
    after: Part
    on: int
    back: int


def _doorways(wrap: Wrap) -> Iterator[Doorways]:
    """Yield the doorways between the rooms, and those on each edge that joins another."""
    first, last, every, odd = np.s_[:1], np.s_[-1:], np.s_[:], np.s_[1::2]
    inner = [(np.s_[2:-1:2], np.s_[:-1], np.s_[1:])]
    seam = [(first, last, first), (last, last, first)]
    for tiles, before, after in inner + seam * wrap[0]:
        yield Doorways((tiles, odd), (before, every), (after, every), DOWN, UP)
    for tiles, before, after in inner + seam * wrap[1]:
        yield Doorways((odd, tiles), (every, before), (every, after), RIGHT, LEFT)


def walls(rooms: Array[np.bool], passages: Array[np.uint8], wrap: Wrap) -> Array[np.bool]:
    """Return the wall tiles. Unlike in `blocks`, a post that no wall touches is open."""
    tiles = np.empty(_shape(rooms), bool)
    tiles[[0, -1]] = tiles[:, [0, -1]] = True
    fill(tiles[ROOMS], lambda rooms: rooms, rooms)
    for way in _doorways(wrap):
        fill(tiles[way.tiles], partial(_shut, way), passages[way.before], passages[way.after])
    beside, below = tiles[1::2, 2:-1:2], tiles[2:-1:2, 1::2]
    arms = beside[:-1], beside[1:], below[:, :-1], below[:, 1:]
    fill(tiles[POSTS], lambda up, down, left, right: up | down | left | right, *arms)
    return tiles


def one_way(passages: Array[np.uint8], wrap: Wrap) -> Array[np.uint8]:
    """Return for each tile the only side that it can be crossed towards, or 0."""
    tiles = np.zeros(_shape(passages), np.uint8)
    for way in _doorways(wrap):
        fill(tiles[way.tiles], partial(_only, way), passages[way.before], passages[way.after])
    return tiles


def spread(inks: Array[np.uint8], wrap: Wrap) -> Array[np.uint8]:
    """Give each tile between the cells the least ink of the cells around it."""
    tiles = np.zeros(_shape(inks), np.uint8)
    fill(tiles[ROOMS], lambda inks: inks, inks)
    for way in _doorways(wrap):
        fill(tiles[way.tiles], np.minimum, inks[way.before], inks[way.after])
    beside = tiles[1::2, 2:-1:2]
    fill(tiles[POSTS], np.minimum, beside[:-1], beside[1:])
    return tiles


def _shape(rooms: Array[np.generic]) -> tuple[int, int]:
    return 2 * rooms.shape[0] + 1, 2 * rooms.shape[1] + 1


def _shut(way: Doorways, before: Array[np.uint8], after: Array[np.uint8]) -> Array[np.bool]:
    shut: Array[np.bool] = (before & way.on | after & way.back) == 0
    return shut


def _only(way: Doorways, before: Array[np.uint8], after: Array[np.uint8]) -> Array[np.uint8]:
    sides = before & way.on | after & way.back
    return np.where(sides == way.on | way.back, 0, sides)
