"""A scene as SVG. One unit is one cell, and runs of equal cells are merged."""

from base64 import b64encode
from collections.abc import Iterator
from io import BytesIO
from typing import BinaryIO

import numpy as np

from clew.cells import Array
from clew.drawing.image.plan import Mark, Plan, arrows
from clew.drawing.image.runs import boxes, wall_lines
from clew.drawing.scene import Scene
from clew.drawing.scene.key import Entry, key
from clew.drawing.scene.palette import (
    FLOOR,
    GOAL,
    PAPER,
    ROUTE,
    SHADES,
    START,
    WALL,
    hex_of,
    palette,
)
from clew.drawing.scene.tiles import Tiles

# Beyond so many runs, no viewer would open the file, and the cells are embedded as a bitmap.
MOST_RUNS = 400_000
SIDE, LARGEST_CELL, TEXT = 800, 48, 14
WALL_WIDTH = 0.12


def write(stream: BinaryIO, scene: Scene) -> None:
    stream.write(svg(scene).encode())


def svg(scene: Scene) -> str:
    rows, columns = scene.maze.shape
    scale = max(min(SIDE / max(rows, columns), LARGEST_CELL), min(4 / min(rows, columns), 1))
    margin = max(scale / 4, 8)
    legend, legend_width = _key(key(scene))
    width = max(columns * scale, legend_width) + 2 * margin
    bottom = rows * scale + 2 * margin
    height = bottom + 2 * TEXT * bool(legend)
    plan, tiles = Plan(scene), Tiles(scene)
    left = (width - columns * scale) / 2
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-family="Helvetica, Arial, sans-serif">',
        f"<title>A {rows}×{columns} maze</title>",
        f'<rect width="100%" height="100%" fill="{hex_of(PAPER)}"/>',
        f'<g transform="translate({left:g} {margin:g}) scale({scale:.9g})">',
        *_maze(scene, plan, tiles),
        *_route(plan),
        *_doors(tiles),
        *(_mark(mark, plan.radius, lettered=plan.radius * scale >= 7) for mark in plan.marks),
        "</g>",
    ]
    if legend:
        place = f"translate({(width - legend_width) / 2:g} {bottom:g})"
        parts.append(
            f'<g transform="{place}" font-size="{TEXT}" fill="{hex_of(WALL)}">{legend}</g>'
        )
    return "\n".join([*parts, "</svg>\n"])


def _maze(scene: Scene, plan: Plan, tiles: Tiles) -> Iterator[str]:
    rows, columns = scene.maze.shape
    inks = tiles.cells()
    if len(plan.marks) < len(scene.goals):
        inks[*np.transpose(scene.goals)] = GOAL
    whole = f'width="{columns}" height="{rows}"'
    if plan.picture is None:
        yield f'<rect {whole} fill="{hex_of(FLOOR)}"/>'
    else:
        yield _bitmap(plan.picture, whole)
        inks[(inks < SHADES) | (inks == WALL)] = FLOOR
    if _count_runs(inks) + tiles.thin * _count_runs(tiles.walls) // 2 > MOST_RUNS:
        if tiles.thin:
            inks = tiles.background()
            whole = f'x="-.25" y="-.25" width="{columns + 0.5}" height="{rows + 0.5}"'
        yield _bitmap(inks, whole, indexed=True)
        return
    merged = boxes(inks)
    for ink in np.unique(merged[:, 0]).tolist():
        path = _fill("M%d %dh%dv%dH%dz", merged[merged[:, 0] == ink][:, [1, 2, 3, 4, 1]])
        yield f'<path fill="{hex_of(ink)}" shape-rendering="crispEdges" d="{path}"/>'
    stroke = f'fill="none" stroke="{hex_of(WALL)}" stroke-linecap="square"'
    if tiles.thin:
        level, upright = map(
            _fill, ["M%d %dh%d", "M%d %dv%d"], wall_lines(tiles.walls), strict=True
        )
        yield f'<path {stroke} stroke-width="{WALL_WIDTH}" d="{level}{upright}"/>'
    elif plan.picture is None:
        yield f'<rect {whole} {stroke} stroke-width="{WALL_WIDTH / 2}"/>'


def _route(plan: Plan) -> Iterator[str]:
    if len(line := plan.line()) > 1:
        yield (
            f'<polyline fill="none" stroke="{hex_of(ROUTE)}" stroke-width="{plan.width:.3g}" '
            'stroke-linecap="round" stroke-linejoin="round" '
            f'points="{_fill("%.1f,%.1f ", line[:, ::-1] + 0.5).rstrip()}"/>'
        )


def _doors(tiles: Tiles) -> Iterator[str]:
    if len(triangles := arrows(tiles)):
        path = _fill("M%.2f %.2fL%.2f %.2f %.2f %.2fz", triangles[..., ::-1] + 0.5)
        yield f'<path fill="{hex_of(WALL)}" d="{path}"/>'


def _mark(mark: Mark, radius: float, lettered: bool) -> str:
    shape = (
        f'<g transform="translate({mark.column}.5 {mark.row}.5) scale({radius / 10:.4g})">'
        f'<rect x="-10" y="-10" width="20" height="20" rx="{10 if mark.ink == START else 3}" '
        f'fill="{hex_of(mark.ink)}" stroke="{hex_of(PAPER)}"/>'
    )
    style = f'font-size="13" font-weight="bold" text-anchor="middle" fill="{hex_of(PAPER)}"'
    return shape + f'<text y="4.6" {style}>{mark.letter}</text>' * lettered + "</g>"


def _key(entries: list[Entry]) -> tuple[str, float]:
    """Return the key and its width, which rests on a guess at the viewer's font."""
    parts, x = [], 0.0
    for before, inks, after in entries:
        if before:
            x += 0.5 * TEXT * len(before)
            parts.append(
                f'<text x="{x - 6:g}" y="12" text-anchor="end" xml:space="preserve">{before}</text>'
            )
        step = max(TEXT // len(inks), 96 // len(inks) * (len(inks) > 1), 3)
        for place, ink in enumerate(inks):
            # Each reaches to the end of the scale, so that no seam shows between two.
            size = f'width="{step * (len(inks) - place)}" height="{TEXT}"'
            parts.append(f'<rect x="{x + step * place:g}" {size} fill="{hex_of(ink)}"/>')
        size = f'width="{step * len(inks)}" height="{TEXT}"'
        parts.append(f'<rect x="{x:g}" {size} fill="none" stroke="#999"/>')
        x += step * len(inks) + 6
        parts.append(f'<text x="{x:g}" y="12">{after}</text>')
        x += 0.52 * TEXT * len(after) + TEXT
    return "".join(parts), x


def _count_runs(inks: Array[np.uint8] | Array[np.bool]) -> int:
    return int(np.count_nonzero(inks[:, 1:] != inks[:, :-1]))


def _fill(pattern: str, rows: Array[np.intp] | Array[np.float64]) -> str:
    """Fill in the pattern once for each row of numbers."""
    return pattern * len(rows) % tuple(rows.ravel().tolist())


def _bitmap(pixels: Array[np.uint8], place: str, indexed: bool = False) -> str:
    from PIL import Image

    image, file = Image.fromarray(pixels), BytesIO()
    if indexed:
        image.putpalette(palette().tobytes())
        image.info["transparency"] = FLOOR
    image.save(file, "PNG")
    source = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
    return f'<image {place} style="image-rendering:pixelated" href="{source}"/>'
