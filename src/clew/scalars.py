"""Single numbers as callers give them, checked."""

import math
import reprlib
from numbers import Real

import numpy as np

from clew.errors import ClewError


def as_float(value: object) -> float:
    """Return a real number as a float, infinite if it is too large, and anything else as NaN."""
    if not isinstance(value, float | int | Real):
        # A number that was saved in an .npz file comes back as an array of no dimensions.
        single = type(value) is np.ndarray and not value.ndim and value.dtype.kind in "iuf"
        return float(value) if single else math.nan  # type: ignore[arg-type]
    try:
        return float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf
    except TypeError:  # NumPy counts a timedelta as a whole number.
        return math.nan


def amount(value: object, name: str) -> float:
    """Return a number that must be 0 or more, and may be infinite."""
    if not (number := as_float(value)) >= 0:
        raise ClewError(f"{name} must be a number, 0 or more, not {quoted(value)}.")
    return number


def finite_amount(value: object, name: str, kind: str = "a number") -> float:
    """Return a finite number that must be 0 or more."""
    if not 0 <= (number := as_float(value)) < math.inf:
        raise ClewError(f"{name} must be {kind} of 0 or more, not {quoted(value)}.")
    return number


def quoted(value: object) -> str:
    """Return a bad value as a message shows it: on one line, and shortened if it is long."""
    return " ".join(reprlib.repr(value).split())
