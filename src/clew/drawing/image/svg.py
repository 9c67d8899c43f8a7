"""A scene as SVG. One unit is one cell, and runs of equal cells are merged."""

from base64 import b64encode
from collections.abc import Iterator
from io import BytesIO
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from clew.cells import Array
from clew.drawing.image.plan import Figure, Mark, Plan
from clew.drawing.image.runs import boxes, count_runs, wall_lines
from clew.drawing.scene import Scene
from clew.drawing.scene.bands import fill, spans
from clew.drawing.scene.key import Entry, key
from clew.drawing.scene.lattice import Lattice
from clew.drawing.scene.palette import FLOOR, PAPER, RULE, SHADES, START, WALL, hex_of
from clew.drawing.scene.tiles import Tiles

if TYPE_CHECKING:
    from PIL import Image

# Beyond so many runs, no viewer would open the file, and the cells are embedded as a bitmap.
MOST_RUNS = 400_000
# A hexagon takes as many bytes as so many runs.
RUNS_A_HEXAGON = 4
# In pixels: the usual side, the largest cell, the least side and margin, and the key's letters.
SIDE, LARGEST_CELL, LEAST_SIDE, LEAST_MARGIN, TEXT = 800, 48, 4, 8, 14
# In cells: a thin wall, and a line between hexagons.
WALL_WIDTH, RULE_WIDTH = 0.12, 0.03
# A mark with a smaller radius, in pixels, has no room for its letter.
LETTERED_RADIUS = 7
# The key, in pixels: the gap beside a swatch, its letters' baseline, and a scale's least length and
# least step.
GAP, BASELINE, SCALE, LEAST_STEP = 6, 12, 96, 3
# Helvetica's mean width, as a share of its size. The viewer's font can only be guessed at.
LETTER_WIDTH = 0.52
# The numbers that are spelt between two looks for Ctrl-C.
NUMBERS = 2**16


def write(stream: BinaryIO, scene: Scene) -> None:
    stream.writelines(part.encode() for part in _parts(scene))


def _parts(scene: Scene) -> Iterator[str]:
    lattice = scene.lattice
    across, down = lattice.width, lattice.height
    scale = min(SIDE / max(across, down), LARGEST_CELL)
    scale = max(scale, min(LEAST_SIDE / min(across, down), 1))
    margin = max(scale / 4, LEAST_MARGIN)
    legend, legend_width = _key(key(scene))
    width = max(across * scale, legend_width) + 2 * margin
    bottom = down * scale + 2 * margin
    height = bottom + 2 * TEXT * bool(legend)
    plan, tiles = Plan(scene), Tiles(scene)
    left = (width - across * scale) / 2
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-family="Helvetica, Arial, sans-serif">\n'
        f"<title>A {lattice.shape[0]}×{lattice.shape[1]} maze</title>\n"
        f'<rect width="100%" height="100%" fill="{hex_of(PAPER)}"/>\n'
        f'<g transform="translate({left:g} {margin:g}) scale({scale:.9g})">\n'
    )
    inks = tiles.cells()
    for cells, ink in plan.unmarked():
        for band in spans(len(cells)):
            inks[*cells[band].T] = ink
    yield from _hexagons(plan, inks) if lattice.hexagonal else _squares(plan, tiles, inks)
    yield from _route(plan.route(), lattice)
    if tiles.doors is not None and count_runs(tiles.doors) <= MOST_RUNS:
        yield from _figure(plan.doors(tiles))
    for figure in plan.over(None, scale):
        yield from _figure(figure)
    for mark in plan.marks:
        yield _mark(mark, plan, lettered=plan.radius * scale >= LETTERED_RADIUS)
    yield "</g>\n"
    if legend:
        place = f"translate({(width - legend_width) / 2:g} {bottom:g})"
        yield f'<g transform="{place}" font-size="{TEXT}" fill="{hex_of(WALL)}">{legend}</g>\n'
    yield "</svg>\n"


def _squares(plan: Plan, tiles: Tiles, inks: Array[np.uint8]) -> Iterator[str]:
    scene = plan.scene
    rows, columns = scene.maze.shape
    whole = f'width="{columns}" height="{rows}"'
    if scene.picture is None:
        yield f'<rect {whole} fill="{hex_of(FLOOR)}"/>\n'
    else:
        yield _bitmap(_image(scene.picture), whole)
        fill(inks, lambda inks: inks * ((inks >= SHADES) & (inks != WALL)), inks)
    if count_runs(inks) + tiles.thin * count_runs(tiles.walls) // 2 > MOST_RUNS:
        if tiles.thin:
            inks = tiles.background()
            for cells, ink in plan.unmarked():
                tiles.colour_in(inks, cells, ink)
            whole = f'x="-.25" y="-.25" width="{columns + 0.5}" height="{rows + 0.5}"'
        yield _bitmap(_image(inks, indexed=True), whole)
        return
    merged = boxes(inks)
    for ink in np.unique(merged[:, 0]).tolist():
        path = _spelt("M%d %dh%dv%dH%dz", merged[merged[:, 0] == ink][:, [1, 2, 3, 4, 1]])
        yield from _path(f'fill="{hex_of(ink)}" shape-rendering="crispEdges"', path)
    stroke = f'fill="none" stroke="{hex_of(WALL)}" stroke-linecap="square"'
    if tiles.thin:
        level, upright = wall_lines(tiles.walls)
        lines = _spelt("M%d %dh%d", level), _spelt("M%d %dv%d", upright)
        yield from _path(f'{stroke} stroke-width="{WALL_WIDTH}"', *lines)
    elif scene.picture is None and not all(scene.maze.wrap):
        # The edge is a wall too, but where it joins the opposite edge.
        ends, sides = f"M0 0h{columns}M0 {rows}h{columns}", f"M0 0v{rows}M{columns} 0v{rows}"
        edges = ends * (not scene.maze.wrap[0]) + sides * (not scene.maze.wrap[1])
        yield f'<path {stroke} stroke-width="{WALL_WIDTH / 2}" d="{edges}"/>\n'


def _hexagons(plan: Plan, inks: Array[np.uint8]) -> Iterator[str]:
    lattice = plan.lattice
    if inks.size * RUNS_A_HEXAGON > MOST_RUNS:
        from clew.drawing.image.raster import Raster

        raster = Raster(plan.scene, 1)
        width, height = np.divide(raster.size, raster.pitch)
        yield _bitmap(raster.ground(inks), f'width="{width}" height="{height}"')
        return
    sides = " ".join(f"{x:.3g} {y:.3g}" for x, y in np.diff(lattice.corners, axis=0))
    rule = f'stroke="{RULE}" stroke-width="{RULE_WIDTH}"'
    for ink in np.unique(inks).tolist():
        corners = lattice.centres(np.argwhere(inks == ink)) + lattice.corners[0]
        yield from _path(f'fill="{hex_of(ink)}" {rule}', _spelt(f"M%.3f %.3fl{sides}z", corners))
    yield from _figure(plan.frame(WALL_WIDTH / 2))


def _route(route: Figure, lattice: Lattice) -> Iterator[str]:
    point = " %.3f,%.3f" if lattice.hexagonal else " %.1f,%.1f"
    for line in route.paths:
        yield f'<polyline {_style(route)} points="{point.lstrip() % tuple(line[0])}'
        yield from _spelt(point, line[1:])
        yield '"/>\n'


def _figure(figure: Figure) -> Iterator[str]:
    """Yield a figure whose paths all have as many points."""
    if len(paths := np.asarray(figure.paths)):
        pattern = "M" + " ".join(["%.3f %.3f"] * paths.shape[1])
        yield from _path(_style(figure), _spelt(pattern, paths))


def _style(figure: Figure) -> str:
    if not figure.width:
        return f'fill="{hex_of(figure.ink)}"'
    return (
        f'fill="none" stroke="{hex_of(figure.ink)}" stroke-width="{figure.width:.3g}" '
        'stroke-linecap="round" stroke-linejoin="round"'
    )


def _path(style: str, *data: Iterator[str]) -> Iterator[str]:
    yield f'<path {style} d="'
    for parts in data:
        yield from parts
    yield '"/>\n'


def _mark(mark: Mark, plan: Plan, lettered: bool) -> str:
    """Return a mark, which is drawn with a radius of 10 and then scaled."""
    x, y = plan.lattice.centres(np.array(mark.cell)).round(3)
    shape = (
        f'<g transform="translate({x} {y}) scale({plan.radius / 10:.4g})">'
        f'<rect x="-10" y="-10" width="20" height="20" rx="{10 if mark.ink == START else 3}" '
        f'fill="{hex_of(mark.ink)}" stroke="{hex_of(PAPER)}"/>'
    )
    style = f'font-size="13" font-weight="bold" text-anchor="middle" fill="{hex_of(PAPER)}"'
    return shape + f'<text y="4.6" {style}>{mark.letter}</text>' * lettered + "</g>\n"


def _key(entries: list[Entry]) -> tuple[str, float]:
    """Return the key and its width."""
    parts, x = [], 0.0
    for before, inks, after in entries:
        if before:
            x += LETTER_WIDTH * TEXT * len(before)
            where = f'x="{x - GAP:g}" y="{BASELINE}" text-anchor="end"'
            parts.append(f'<text {where} xml:space="preserve">{before}</text>')
        if inks:
            step = TEXT if len(inks) == 1 else max(SCALE // len(inks), LEAST_STEP)
            for place, ink in enumerate(inks):
                # Each reaches to the end of the scale, so that no seam shows between two.
                size = f'width="{step * (len(inks) - place)}" height="{TEXT}"'
                parts.append(f'<rect x="{x + step * place:g}" {size} fill="{hex_of(ink)}"/>')
            size = f'width="{step * len(inks)}" height="{TEXT}"'
            parts.append(f'<rect x="{x:g}" {size} fill="none" stroke="{RULE}"/>')
            x += step * len(inks) + GAP
        parts.append(f'<text x="{x:g}" y="{BASELINE}">{after}</text>')
        x += LETTER_WIDTH * TEXT * len(after) + TEXT
    return "".join(parts), x


def _spelt(pattern: str, rows: Array[np.intp] | Array[np.float64]) -> Iterator[str]:
    """Fill in the pattern once for each row of numbers."""
    for band in spans(len(rows), NUMBERS // pattern.count("%")):
        yield pattern * len(rows[band]) % tuple(rows[band].ravel().tolist())


def _image(values: Array[np.uint8], indexed: bool = False) -> Image.Image:
    """Return a picture's pixels, or inks with the bare floor clear, as an image."""
    from clew.drawing.image import pixels

    image = pixels.from_array(values, "P" if indexed else "L" if values.ndim == 2 else "RGB")
    if indexed:
        image.info["transparency"] = FLOOR
    return image


def _bitmap(image: Image.Image, place: str) -> str:
    from clew.drawing.image.png import encode

    encode(file := BytesIO(), image)
    data = file.getbuffer()
    # Three bytes make four letters, so parts of a multiple of three join up.
    source = "".join(b64encode(data[band]).decode() for band in spans(len(data), 3 * NUMBERS))
    style = 'style="image-rendering:pixelated"'
    return f'<image {place} {style} href="data:image/png;base64,{source}"/>\n'
