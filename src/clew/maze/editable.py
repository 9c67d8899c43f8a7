"""A maze that changes."""

from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np

from clew._kernels.grid.grid import Reader
from clew.cells import Array, Cells, Shape, as_cells
from clew.errors import CellError, ClewError
from clew.layers import MAX_COST, Layers, as_cost, as_passages, as_walls, check_prices, read_only
from clew.maze import Maze, Parts, still
from clew.scalars import quoted

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

type Selection = Cells | tuple[slice | int, slice | int]
type Edit = list[Any]
"""The next edit or None, the cells' numbers, and their walls, costs and passages before it."""


class Snapshot(Maze):
    """An editable maze as it is now. While one lives, an edit is made on a copy."""

    __slots__ = ("_reader", "edit")

    def __init__(self, level: EditableMaze) -> None:
        with level._lock:
            editor = level._editor
            self._grid, self._reader = editor.grid, Reader(editor.grid)
            self.edit: Edit = editor.latest
        layers = editor.marked, editor.cost, editor.passages
        self._layers = Layers(*layers)
        self._walls, self._regions = editor.blocked, None
        self._start, self._goals = level._start, level._goals
        self._frame, self._source = level._frame, level._source

    def before(self, edit: Edit) -> Maze:
        """Return the maze as it was just after an earlier edit."""
        assert self._layers is not None
        layers = [layer if layer is None else layer.copy() for layer in self._layers]
        for _, cells, *old in reversed(self.since(edit)):
            for layer, values in zip(layers, old, strict=True):
                if layer is not None and values is not None:
                    layer.flat[cells] = values
        return self.replace(walls=layers[0], cost=layers[1], passages=layers[2])

    def since(self, edit: Edit) -> list[Edit]:
        """Return the edits that came after an earlier one."""
        edits = []
        while edit is not self.edit:
            edits.append(edit := edit[0])
        return edits


class EditableMaze(Maze):
    """A maze whose cells can be changed in place. It is taken wherever a `Maze` is.

    Its arrays are read-only copies, which later edits leave as they are.

    >>> from clew import solve
    >>> level = Maze(walls=[[0, 1, 0]]).editable()
    >>> level.edit((0, 1), walls=False)
    >>> solve(level, (0, 0), (0, 2)).steps
    2
    """

    __slots__ = ("_copies", "_editor", "_lock")

    def __init__(self, maze: Maze) -> None:
        now = still(maze)
        self._start, self._goals, self._frame = now._start, now._goals, now._frame
        self._source = now._source and now._source._replace(picture=None)
        self._lock = Lock()
        self._copies: tuple[Edit | None, dict[str, Any]] = None, {}
        walls, cost, passages = now._layers or Layers(now.walls, None, None)
        marked = np.zeros(now.shape, bool) if walls is None else walls
        self._take(now, Layers(marked, cost, passages), [None])

    def edit(
        self,
        cells: Selection,
        *,
        walls: ArrayLike | None = None,
        cost: ArrayLike | None = None,
        passages: ArrayLike | None = None,
    ) -> None:
        """Change some cells, or those in a pair of slices, each to one value or to an array's.

        The maze becomes what `Maze` would make of its arrays with those changes. If `Maze` would
        refuse them, so does this, and nothing changes.
        """
        with self._lock:
            if not self._editor.edit_cell(cells, walls, cost, passages):
                self._edit(cells, {"walls": walls, "cost": cost, "passages": passages})

    def frozen(self) -> Maze:
        """Return a `Maze` of this as it is now."""
        return self.replace()

    def _edit(self, cells: Selection, given: dict[str, ArrayLike | None]) -> None:
        if all(values is None for values in given.values()):
            raise ClewError("edit needs walls=, cost= or passages=.")
        numbers, shape = _select(cells, self.shape)
        if not len(numbers):
            return
        editor = self._editor
        layers = Layers(editor.marked, editor.cost, editor.passages)
        marked, cost, passages = (
            _values(name, given[name], shape, layer, numbers)
            for name, layer in zip(Layers._fields, layers, strict=True)
        )
        self._check(numbers, marked, cost, passages)
        # The first cost or thin wall needs a new layer, and so, once, a new grid.
        if cost is not None and layers.cost is None:
            self._take(self, layers := layers._replace(cost=np.ones(self.shape)), editor.latest)
        if passages is not None and layers.passages is None:
            layers = layers._replace(passages=np.full(self.shape, 15, np.uint8))
            self._take(self, layers, editor.latest)
        while not self._editor.edit_cells(numbers, marked, cost, passages):
            self._take(self, layers, editor.latest)

    def _check(
        self,
        numbers: Array[np.int32],
        marked: Array[np.bool],
        cost: Array[np.float64] | None,
        passages: Array[np.uint8] | None,
    ) -> None:
        if passages is not None:
            self._movement.check_passages()
        blocked = marked if cost is None else marked | (cost == np.inf)
        if cost is not None and len(paid := cost[~blocked]):
            least, most = float(paid.min()), float(paid.max())
            if not 0 < least <= most <= MAX_COST:
                first = np.argmax(~blocked & ~((cost > 0) & (cost <= MAX_COST)))
                raise ClewError(
                    f"cost takes positive numbers up to {MAX_COST:g}, but cell "
                    f"{divmod(int(numbers[first]), self.shape[1])} would be {cost[first]:g}. "
                    "Give it another cost, or make it a wall."
                )
            shortest, longest = self._grid.lengths
            check_prices(least * shortest, most * longest)
        if self.links and len(ends := self._grid.linked_among(numbers[blocked])):
            raise CellError(
                f"in links, {divmod(int(ends[0]), self.shape[1])} would be a wall. "
                "A link joins two floor cells."
            )

    def _take(self, maze: Maze, layers: Layers, latest: Edit) -> None:
        """Edit copies of these layers from now on."""
        from clew._kernels.edit.editor import Editor

        marked, cost, passages = (layer if layer is None else layer.copy() for layer in layers)
        assert marked is not None
        self._editor = Editor(maze._movement, marked, cost, passages, latest, MAX_COST)
        self._grid = self._editor.grid

    def _still(self) -> Snapshot:
        return Snapshot(self)

    def _copy(self, name: str) -> Any:  # noqa: ANN401
        """Return one of the arrays as it is now."""
        edit, copies = self._copies
        if edit is self._editor.latest and name in copies:
            return copies[name]
        now = self._still()
        array = getattr(now, name)
        array = array if array is None else read_only(array.copy())
        self._copies = now.edit, (copies if edit is now.edit else {}) | {name: array}
        return array

    @property
    def walls(self) -> Array[np.bool]:
        return self._copy("walls")  # type: ignore[no-any-return]

    @property
    def cost(self) -> Array[np.float64] | None:
        return self._copy("cost")  # type: ignore[no-any-return]

    @property
    def passages(self) -> Array[np.uint8] | None:
        return self._copy("passages")  # type: ignore[no-any-return]

    @property
    def regions(self) -> Array[np.int32]:
        return self._copy("regions")  # type: ignore[no-any-return]

    @property
    def _thin(self) -> bool:
        return self._editor.passages is not None

    def _parts(self) -> Parts:
        now = self._still()
        parts: Any = now._parts()
        parts |= {name: parts[name].copy() for name in Layers._fields if parts[name] is not None}
        return parts  # type: ignore[no-any-return]

    def blocks(self) -> Maze:
        return self.frozen().blocks()

    def __reduce__(self) -> tuple[object, ...]:
        return EditableMaze, (self.frozen(),)


def _select(cells: Selection, shape: Shape) -> tuple[Array[np.int32], tuple[int, ...]]:
    """Return the numbers of the cells, and the shape that an array of values for them has."""
    if isinstance(cells, slice):
        cells = cells, slice(None)
    if not (isinstance(cells, tuple) and any(isinstance(part, slice) for part in cells)):
        given = as_cells(cells, shape, "cell")  # type: ignore[arg-type]
        return given[:, 0] * shape[1] + given[:, 1], (len(given),)
    try:
        rows, columns = (range(side)[part] for side, part in zip(shape, cells, strict=True))
    except TypeError, ValueError, IndexError:
        raise CellError(
            f"{quoted(cells)} is not a pair of slices of a {shape[0]}×{shape[1]} maze, "
            "such as np.s_[2:4, 5:9]."
        ) from None
    lines = [
        n if isinstance(n, int) else np.arange(n.start, n.stop, n.step) for n in (rows, columns)
    ]
    numbers = np.add.outer(lines[0] * shape[1], lines[1], dtype=np.int32, casting="unsafe")
    return numbers.ravel(), numbers.shape


def _values(
    name: str,
    given: ArrayLike | None,
    shape: tuple[int, ...],
    layer: Array[Any] | None,
    numbers: Array[np.int32],
) -> Any:  # noqa: ANN401
    """Return what one layer will hold in the cells, as an array of our own."""
    if given is None:
        return None if layer is None else layer.take(numbers)
    try:
        table = np.array(given, subok=True, ndmin=2)
    except ValueError:
        raise ClewError(f"the rows of {name} differ in length. Make them all alike.") from None
    check = {"walls": as_walls, "cost": as_cost, "passages": as_passages}[name]
    checked: Array[Any] = check(table)
    values = np.empty(shape, np.float64 if name == "cost" else checked.dtype)
    try:
        values[...] = checked
    except ValueError:
        raise ClewError(
            f"{name} takes one value, or an array of the shape {shape}, not {np.shape(given)}."
        ) from None
    return values.ravel()
