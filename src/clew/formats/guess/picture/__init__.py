"""Mazes in pictures, where each pixel is a cell. Telling one from text imports none of the rest.

`reading` tries each of the `views` of a picture: as it is drawn, or with its `lighting` evened out
and cropped to the maze. In a view, `tones`, `colours` and `sides` say what is ink, and `walls`
gives the walls at each threshold. One `attempt` finds their `outline`, the `ends` and the route,
and the `verdict` is the attempt that its neighbours bear out. `doubts` words the refusals.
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


def is_pdf(data: bytes) -> bool:
    """Say whether the bytes begin as a PDF file does."""
    return data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def is_svg(text: str) -> bool:
    """Say whether the first element of a text is an SVG drawing."""
    prolog = r"(?s)(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+"
    return "svg" in text and re.match(prolog + r"<(?:\w+:)?svg[\s>/]", text) is not None
