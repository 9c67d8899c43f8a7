"""Drawing in colour on a terminal, and playing a search there."""

import time
from collections.abc import Iterator
from itertools import zip_longest

import numpy as np
from rich.console import Console

from clew.drawing.scene import Result, Scene
from clew.drawing.scene.key import Entry, key, moving_key
from clew.drawing.scene.narration import listing, progress, sentence
from clew.drawing.scene.playback import Playback
from clew.drawing.text.ansi import pen
from clew.drawing.text.glyphs import Glyphs, View
from clew.drawing.text.plain import text
from clew.drawing.text.signs import letters
from clew.errors import ClewError
from clew.maze import Maze
from clew.results import Trace

HOME, RESET, CLEAR_LINE, CLEAR_BELOW = "\x1b[H", "\x1b[0m", "\x1b[K", "\x1b[J"
# The columns kept for the stack or queue, and the lines kept under the maze.
BESIDE, BELOW = 24, 4
# The most lines that a drawing takes, unless the window has more.
TALLEST = 120
# However small the window says it is, a maze gets so many lines and columns.
LEAST_LINES, LEAST_WIDTH = 4, 8
# Beside a small maze the list may still take so many lines.
LIST_LINES = 10
# The characters of a scale in the key.
LONGEST_SCALE = 16
FRAMES_A_SECOND = 25


def show(maze: Maze, result: Result = None) -> None:
    """Print a drawing that fits the width of the terminal."""
    _Terminal(Scene(maze, result)).show()


def animate(maze: Maze, trace: Trace, *, delay: float | None = None, every: int = 1) -> None:
    """Play every `every`th step of a search, or none for 0, and then print how it ended.

    Without a `delay` in seconds between frames, it takes about 15 seconds at most.
    """
    if every < 0 or not (delay is None or 0 <= delay < float("inf")):
        raise ClewError("every and delay must be 0 or more.")
    terminal = _Terminal(Scene(maze, trace))
    playback = terminal.scene.playback
    if playback is None:
        raise ClewError("animate plays a search. Pass it the Trace from explore.")
    if every and terminal.able:
        paced = _paced(playback, every) if delay is None else _stepped(playback, every, delay)
        terminal.play(playback, paced, scroll=delay is not None)
    terminal.show()


def _paced(playback: Playback, every: int) -> Iterator[int]:
    """Yield moments as they fall due, and skip those that a slow terminal is too late for."""
    moments, seconds = playback.schedule(FRAMES_A_SECOND, every)
    due = time.monotonic() + np.cumsum(seconds)
    for moment, until in zip(moments, due, strict=True):
        if time.monotonic() < until:
            yield moment
            time.sleep(max(until - time.monotonic(), 0))


def _stepped(playback: Playback, every: int, delay: float) -> Iterator[int]:
    for moment in range(0, playback.end + 1, every):
        until = time.monotonic() + delay
        yield moment
        time.sleep(max(until - time.monotonic(), 0))


class _Terminal:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.console = console = Console()
        modern = console.is_terminal and not console.is_dumb_terminal and not console.legacy_windows
        self.able = modern and console.encoding.startswith("utf")
        self.colour = not console.no_color
        self.exact = console.color_system == "truecolor"

    def show(self) -> None:
        # Without colour, only numbers can show a field.
        if not self.able or (self.scene.field is not None and not self.colour):
            print(text(self.scene))
            return
        width, height = self.console.size
        width, height = max(width, LEAST_WIDTH), max(height - BELOW, LEAST_LINES)
        # A search ends at the size at which it was played. A drawing may scroll to show more.
        lines = height if self.scene.trace is not None else max(height, TALLEST)
        view = View(self.scene, (lines, width), self.colour)
        under = self._key(key(self.scene), width), *view.legend.notes(), view.note
        print(*self._lines(view.glyphs()), *filter(None, under), sep="\n")

    def play(self, playback: Playback, moments: Iterator[int], scroll: bool) -> None:
        size = None
        with self.console.screen():
            for moment in moments:
                if size != self.console.size:
                    width, height = size = self.console.size
                    across = max(width - BESIDE, width // 2, LEAST_WIDTH)
                    room = max(height - BELOW, LEAST_LINES), across
                    view = View(self.scene, room, self.colour, scroll)
                lines = self._frame(playback, view, moment, width)[:height]
                self.console.file.write(HOME + f"{CLEAR_LINE}\n".join(lines) + CLEAR_BELOW)
                self.console.file.flush()

    def _frame(self, playback: Playback, view: View, moment: int, width: int) -> list[str]:
        glyphs = view.glyphs(moment)
        rows, columns = glyphs.signs.shape
        height = max(rows, min(view.room[0], LIST_LINES))
        heading, entries = listing(playback, moment, height - 1)
        marked = [f"{'  ' if place else '▸ '}{entry.text}" for place, entry in enumerate(entries)]
        beside = [f"  {line}"[: max(width - columns - 1, 0)] for line in [heading, *marked]]
        beside += [""] * (height - len(beside))
        pairs = zip_longest(self._lines(glyphs), beside, fillvalue=" " * columns)
        status = "  ".join(filter(None, [progress(playback, moment), view.note]))
        words = [line[: width - 1] for line in (status, sentence(playback, moment))]
        legend = self._key(moving_key(self.scene), width)
        return [*(maze + line for maze, line in pairs), "", *words, legend]

    def _key(self, entries: list[Entry], width: int) -> str:
        """Return as much of a key as fits on one line."""
        parts = []
        for before, inks, after in (entry for entry in entries if entry.inks):
            shown = np.array([inks[:: -(-len(inks) // LONGEST_SCALE)]], np.uint8)
            shown = shown.repeat(1 + (len(inks) == 1), 1)
            signs = np.full(shown.shape, " ") if self.colour else letters()[shown].astype("U1")
            [swatch] = self._lines(Glyphs(signs, shown, shown))
            width -= len(before) + shown.size + len(after) + 3 + bool(before)
            if width >= -1:
                parts.append(f"{before} {swatch} {after}".lstrip(" "))
        return "  ".join(parts)

    def _lines(self, glyphs: Glyphs) -> list[str]:
        lines = []
        for signs, front, back in zip(*glyphs, strict=True):
            line = "".join(signs.tolist())
            if self.colour:
                changes = (front[1:] != front[:-1]) | (back[1:] != back[:-1])
                starts = [0, *(np.flatnonzero(changes) + 1).tolist()]
                runs = zip(
                    starts,
                    [*starts[1:], None],
                    front[starts].tolist(),
                    back[starts].tolist(),
                    strict=True,
                )
                line = (
                    "".join(pen(ink, paper, self.exact) + line[a:b] for a, b, ink, paper in runs)
                    + RESET
                )
            lines.append(line)
        return lines
