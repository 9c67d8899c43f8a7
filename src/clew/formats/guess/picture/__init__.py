"""Mazes in pictures, where each pixel is a cell. Telling one from text imports none of the rest.

`reading` takes the steps in order: `pixels` decodes, `tiles` removes grid lines, `colours` finds
the two tones and the marks, `sides` says which tone is wall, `walls` finds them, `outline` finds
the outer one, and `ends` finds the start and the goal.
"""

import re


def is_picture(data: bytes) -> bool:
    """Say whether the bytes begin as a PNG, JPEG, GIF, TIFF, WebP, BMP or PNM file does."""
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")):
        return True
    # The rest begin with letters that a text might, so more of the header has to fit.
    webp, bmp = data[8:12] == b"WEBP", data[15:18] == bytes(3)
    if (data.startswith(b"RIFF") and webp) or (data.startswith(b"BM") and bmp):
        return True
    number = rb"(?:\s|#[^\r\n]*+)++\d++"
    return data.startswith(b"P") and re.match(rb"P[1-6]" + 2 * number, data) is not None
