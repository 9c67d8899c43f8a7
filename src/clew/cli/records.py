"""Routes as lines of JSON."""

from clew._kernels.io.digits import pairs
from clew.cells import Cell
from clew.results import Route


def line(
    before: dict[str, object],
    start: Cell | None,
    goal: Cell,
    route: Route | None,
    after: dict[str, object],
) -> bytes:
    """Return the answer to one query, between any other fields."""
    import json

    answer = {
        "found": route is not None and route.reached,
        "start": start,
        "goal": goal,
        "steps": route and route.steps,
        "cost": route and route.cost,
        "route": None,
    }
    text = json.dumps(before | answer | after).encode() + b"\n"
    if route is None:
        return text
    # The cells are most of the line. A string escapes its quotes, so it never matches.
    return text.replace(b'"route": null', b'"route": ' + pairs(route.cells))
