"""Pictures of mazes whose answers are known, made without clew."""

import io
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage, sparse, spatial
from scipy.sparse import csgraph

import clew


def square(count, pitch):
    rows, columns = np.indices((count * pitch, count * pitch)) // pitch
    return 1 + rows * count + columns


def notched(count, pitch):
    """A square without its top right quarter."""
    rooms = square(count, pitch)
    rooms[: count // 2 * pitch, count // 2 * pitch :] = 0
    return rooms


def hexagonal(count, pitch):
    rows, columns = np.indices((count + 2, count + 2))
    centres = np.stack([(rows + columns % 2 / 2), columns * 0.866], -1).reshape(-1, 2) * pitch
    pixels = np.moveaxis(np.indices((pitch * (count + 2), pitch * (count + 1))), 0, -1)
    nearest = spatial.KDTree(centres).query(pixels)[1]
    inner = (rows % (count + 1) > 0) & (columns % (count + 1) > 0)
    return np.where(inner.ravel()[nearest], nearest + 1, 0)


def round_(count, pitch):
    radius = count // 2 * pitch
    down, across = np.indices((2 * radius, 2 * radius)) - radius + 0.5
    ring = (np.hypot(down, across) // pitch).astype(int)
    sectors = np.where(ring, 2 ** np.log2(2 * np.pi * (ring + 0.3)).astype(int), 1)
    sector = (np.arctan2(down, across) / (2 * np.pi) % 1 * sectors).astype(int)
    return np.where(ring < count // 2, 1 + ring * 1000 + sector, 0)


@dataclass
class Painting:
    image: Image.Image
    rooms: Image.Image
    """The number of the room that each pixel is in."""
    way: list[int]
    """The rooms between the ends."""

    def centre(self, room):
        return tuple(
            np.argwhere(np.asarray(self.rooms) == room).mean(0).round().astype(int).tolist()
        )

    def marked(self, radius, start="green", goal="red"):
        image = self.image.copy()
        for room, colour in (self.way[0], start), (self.way[-1], goal):
            if colour:
                ImageDraw.Draw(image).circle(self.centre(room)[::-1], radius, colour)
        return replace(self, image=image)

    def recoloured(self, wall, floor):
        return replace(self, image=ImageOps.colorize(self.image.convert("L"), wall, floor))

    def framed(self, width, colour="white"):
        image = ImageOps.expand(self.image, width, colour)
        return replace(self, image=image, rooms=ImageOps.expand(self.rooms, width))

    def scaled(self, factor, resample=Image.Resampling.LANCZOS):
        size = [round(side * factor) for side in self.image.size]
        rooms = self.rooms.resize(size, Image.Resampling.NEAREST)
        return replace(self, image=self.image.resize(size, resample), rooms=rooms)

    def tilted(self, degrees):
        image = self.image.rotate(degrees, Image.Resampling.BICUBIC, True, fillcolor="white")
        return replace(self, image=image, rooms=self.rooms.rotate(degrees, expand=True))

    def noisy(self, sigma):
        pixels = np.asarray(self.image)
        noise = np.random.default_rng(0).normal(0, sigma, (*pixels.shape[:2], 1))
        return replace(self, image=Image.fromarray((pixels + noise).clip(0, 255).astype(np.uint8)))

    def follows(self, route):
        """Say whether a route passes through each room of the way."""
        # Resampling may move the corner of a room by a pixel.
        near = np.zeros(self.image.size[::-1], bool)
        near[*route.cells.T] = True
        return set(self.way) <= set(np.asarray(self.rooms)[ndimage.binary_dilation(near)].tolist())


def paint(shape=square, count=10, pitch=16, wall=2, *, seed=0, gaps=2, blocked=False):
    """Return black walls on white, with no margin, round a random spanning tree of the rooms."""
    random = np.random.default_rng(seed)
    rooms = np.pad(shape(count, pitch), wall + 1)
    beside = np.roll(rooms, -1, 0), np.roll(rooms, -1, 1)
    size = rooms.max() + 1
    doors = [np.minimum(rooms, other) * size + np.maximum(rooms, other) for other in beside]
    names, lengths = np.unique(doors, return_counts=True)
    low, high = np.divmod(names, size)
    inner = (low > 0) & (low != high) & (lengths > pitch / 3)
    weights = random.random(inner.sum()) + 1
    tree = csgraph.minimum_spanning_tree(
        sparse.csr_array((weights, (low[inner], high[inner])), (size, size))
    )
    rows = np.flatnonzero(rooms.any(1))
    top, bottom = (np.unique(rooms[row])[1:] for row in (rows[0], rows[-1]))
    first, last = (
        random.choice(top[1:-1] if len(top) > 2 else top),
        random.choice(bottom[1:-1] if len(bottom) > 2 else bottom),
    )
    parents = csgraph.breadth_first_order(tree, last, directed=False)[1]
    way = [int(first)]
    while way[-1] != last:
        way.append(int(parents[way[-1]]))
    joined = {tuple(sorted(map(int, pair))) for pair in zip(*tree.nonzero(), strict=True)}
    if blocked:
        joined.remove(tuple(sorted(list(pairwise(way))[len(way) // 2])))
    opened = [one * size + other for one, other in joined]
    lines = np.zeros(rooms.shape, bool)
    for other, door in zip(beside, doors, strict=True):
        line = (rooms != other) & ~np.isin(door, opened)
        for room, row in [(first, rows[0]), (last, rows[-1])][:gaps]:
            edge = np.flatnonzero(rooms[row] == room).mean()
            down, across = np.ogrid[: len(rooms), : rooms.shape[1]]
            near = (abs(down - row) <= pitch / 4) & (abs(across - edge) <= pitch / 2)
            line &= ~((door == room) & near & (shape is round_ or other is beside[0]))
        lines |= line | np.roll(line, -1, int(other is beside[0]))
    walls = ndimage.maximum_filter(lines, wall)
    box = ndimage.find_objects(walls.astype(int))[0]
    image = Image.fromarray(~walls[box]).convert("RGB")
    return Painting(image, Image.fromarray(rooms[box].astype(np.int32)), way)


def encoded(image, kind="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def read(image, kind="PNG", quality=None, **options):
    data = image if isinstance(image, bytes) else encoded(image, kind, quality=quality or 90)
    return clew.formats.load(data, "maze.png", **options)


SHAPES = [square, hexagonal, round_, notched]
COLOURS = {"#": "black", ".": "white", "S": "lime", "B": "blue", "G": "red"}


def drawn(text, scale=1):
    rows = text.split("/")
    image = Image.new("RGB", (len(rows[0]), len(rows)))
    for row, column in np.ndindex(image.height, image.width):
        ImageDraw.Draw(image).point((column, row), COLOURS[rows[row][column]])
    return ImageOps.scale(image, scale, Image.Resampling.NEAREST)


def solved(painting, kind="PNG", quality=None, **options):
    maze = read(painting.image, kind, quality, **options)
    route = clew.solve(maze)
    assert route is not None
    assert painting.follows(route)
    return route


def right_or_refused(painting, *, blocked=False):
    try:
        route = clew.solve(read(painting.image))
    except clew.ClewError:
        return True
    return route is None if blocked else route is not None and painting.follows(route)
