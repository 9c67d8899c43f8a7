"""Routes as lines of JSON."""

from clew.cells import Cell
from clew.results import Route


def record(start: Cell | None, goal: Cell, route: Route | None) -> dict[str, object]:
    """Return the fields that describe the answer to one query."""
    return {
        "found": route is not None and route.reached,
        "start": start,
        "goal": goal,
        "steps": route and route.steps,
        "cost": route and route.cost,
        "route": route and route.cells.tolist(),
    }


def line(fields: dict[str, object]) -> bytes:
    """Return fields as one line."""
    import json

    return json.dumps(fields, check_circular=False).encode() + b"\n"
