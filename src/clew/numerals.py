"""Costs and counts as people write them."""


def number(value: float) -> str:
    """Return a cost as people write it.

    >>> [number(value) for value in (3.0, 2**0.5, 1234567.891, 0.00012345, 1e30)]
    ['3', '1.41', '1,234,567.89', '0.000123', '1e+30']
    """
    return f"{value:,.2f}".rstrip("0").rstrip(".") if 1 <= abs(value) < 1e12 else f"{value:.3g}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """Return a number with its noun.

    >>> counted(1, "step"), counted(2000, "query", "queries")
    ('1 step', '2,000 queries')
    """
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
