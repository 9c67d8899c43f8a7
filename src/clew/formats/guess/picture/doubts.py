"""The reasons for which a picture is refused."""

from clew.errors import CELL, Fix, FormatError

BETTER = "Use a larger or cleaner copy."
WHICH_TONE = t"Add {Fix(wall='dark')} or {Fix(wall='light')}."
BOTH_ENDS = Fix(start=CELL, goal=CELL)


def noisy() -> FormatError:
    return FormatError(f"the walls are too faint to tell from the noise. {BETTER}")


def chopped() -> FormatError:
    return FormatError(f"the walls cannot be told from other lines that cross the floor. {BETTER}")


def unstable() -> FormatError:
    return FormatError(f"some faint lines may be walls, and the way depends on them. {BETTER}")


def squeezed() -> FormatError:
    return FormatError(
        f"the only way through is by a hole that is much narrower than the corridors. {BETTER}"
    )


def blurred() -> FormatError:
    return FormatError(f"the corridors are too blurred to tell whether they are open. {BETTER}")


def partial() -> FormatError:
    return FormatError(f"most of the maze lies outside the part that could be read. {BETTER}")


def blocked() -> FormatError:
    return FormatError(
        t"the way is blocked by something that may be no wall, such as a letter, an arrow or a "
        t"shadow. Use a copy without it, or give ends that are past it with {BOTH_ENDS}."
    )


def unenclosed() -> FormatError:
    return FormatError(
        "no outer wall was found, and the way would go round the maze. Crop the picture to it."
    )


def wall_less() -> FormatError:
    return FormatError(
        "no outer wall was found, and the picture has more than two tones to choose walls from. "
        "Use a copy in black and white."
    )


def mark_on_wall() -> FormatError:
    return FormatError(t"the dark parts look like walls, but a mark lies on them. {WHICH_TONE}")


def crossed() -> FormatError:
    return FormatError("the way crosses a coloured line that may be a wall. Use a copy in grey.")


def several() -> FormatError:
    return FormatError(t"there is more than one maze. Crop the picture to one, or add {BOTH_ENDS}.")


def littered() -> FormatError:
    return FormatError(
        t"there are too many marks and gaps to tell which are the ends. Add {BOTH_ENDS}."
    )


def reversed_tones() -> FormatError:
    return FormatError(t"there is a way only if the other tone is wall. {WHICH_TONE}")


def covered(hue: str) -> FormatError:
    return FormatError(f"the {hue} mark may cover a wall. Use a copy with a smaller mark.")


def rimmed(hue: str, role: str) -> FormatError:
    return FormatError(
        t"the {hue} mark has a rim that may be a wall. "
        t"Give a cell beside it with {Fix(**{role: CELL})}."
    )
