"""Rendering SVG and PDF as pixels. Nothing that a file refers to is opened or fetched."""

import io
import re
import subprocess
import sys
from base64 import b64decode
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

import numpy as np

from clew.cells import Array, check_size
from clew.errors import Fix, FormatError
from clew.extras import needing
from clew.formats.guess.picture.pixels import check_header, decode, flattened
from clew.formats.guess.picture.waiting import in_background

if TYPE_CHECKING:
    from pypdfium2 import PdfPage

# A drawing's longer side, in pixels. The least leaves thin lines whole, and the most bounds the
# memory whatever size the file claims.
SMALLEST, LARGEST = 1600, 8192
# 200 dots an inch, at which the finest corridor that can be printed is several pixels wide.
PIXELS_PER_POINT = 200 / 72
SVG_NAMESPACE = "http://www.w3.org/2000/svg"

# resvg holds the GIL for as long as it draws, so only a process of its own can be stopped.
_RESVG = """
import sys
sys.path.append(sys.argv[1])
from resvg_py import svg_to_bytes
text, side = sys.stdin.buffer.read().decode(), int(sys.argv[2])
sys.stdout.buffer.write(svg_to_bytes(text, width=side, height=side, dpi=96, skip_system_fonts=True))
"""
# PDFium must not be entered from two threads.
_pdfium = Lock()


def render_svg(data: bytes | str, name: str) -> Array[np.uint8]:
    """Return an SVG drawing's pixels. Its text is left out, so no font is needed."""
    with needing("svg", "an SVG file"):
        import resvg_py

    try:
        root = ElementTree.fromstring(data.lstrip())
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise FormatError(f"the SVG is damaged ({error}). Save it again.") from None
    if root.tag == "svg":
        # As it is when copied out of a web page.
        root.set("xmlns", SVG_NAMESPACE)
    for element in root.iter():
        _refuse_outside_pictures(element, name)
    side = _within_bounds(_claimed_side(root))
    try:
        # What is rendered is what was checked, with no entity or instruction left in it.
        text = ElementTree.tostring(root, "utf-8")
    except RecursionError:
        raise FormatError("the SVG is nested too deeply. Save it as a PNG.") from None
    folder = str(Path(resvg_py.__file__).parents[1])
    command = [sys.executable, "-I", "-S", "-c", _RESVG, folder, str(side)]
    done = subprocess.run(command, input=text, capture_output=True, check=False)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition(": ")[2]
        raise FormatError(f"the SVG cannot be drawn ({cause!r:.80}). Save it as a PNG.")
    return flattened(decode(done.stdout, name))


def _refuse_outside_pictures(element: ElementTree.Element, name: str) -> None:
    """Only an image can make the renderer open a file, or take memory for a size of its own."""
    if element.tag.rpartition("}")[2] not in {"image", "feImage"}:
        return
    for key, address in element.attrib.items():
        if key.rpartition("}")[2] != "href":
            continue
        header, _, body = address.strip().partition(",")
        if header.startswith("#") and element.tag.endswith("feImage"):
            continue
        if not re.match(r"data:image/(png|jpe?g|gif|webp)\b", header):
            raise FormatError(
                "the SVG refers to another file, which is not opened. Save it as a PNG."
            )
        content = unquote_to_bytes(body)
        try:
            content = b64decode(content + b"==") if header.endswith("base64") else content
        except ValueError:
            raise FormatError("a picture in the SVG is damaged. Save it again.") from None
        check_header(io.BytesIO(content), name)


def _claimed_side(root: ElementTree.Element) -> float:
    sizes = [root.get("width", ""), root.get("height", "")]
    pixels = [
        float(size) for text in sizes for size in re.findall(r"^([0-9]{1,9})[.0-9px]*$", text)
    ]
    return max(pixels, default=0)


def _within_bounds(side: float) -> int:
    return round(min(max(side, SMALLEST), LARGEST))


def render_pdf(data: bytes, page: int) -> tuple[Array[np.uint8], int]:
    """Return the pixels of a page, counted from 1, and the number of pages."""
    with needing("pdf", "a PDF file"):
        import pypdfium2

    def render() -> tuple[Array[np.uint8], int]:
        with _pdfium, pypdfium2.PdfDocument(data) as document:
            if page > (count := len(document)):
                raise FormatError(
                    t"there is no page {page}. The last is {Fix(page=count)}."
                    if count
                    else "the PDF has no pages."
                )
            return _page_pixels(document[page - 1]), count

    try:
        return in_background(render)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise FormatError("the PDF needs a password. Save a copy without one.") from None
        raise FormatError("the PDF is damaged. Save it again.") from None


def _page_pixels(page: PdfPage) -> Array[np.uint8]:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    for image in page.get_objects([FPDF_PAGEOBJ_IMAGE]):
        check_size(*image.get_px_size()[::-1])
    points = max(page.get_size())
    # PDFium rounds a size up, so a hair is taken off.
    scale = (_within_bounds(points * PIXELS_PER_POINT) - 0.01) / points
    bitmap = page.render(scale, rev_byteorder=True)
    pixels = np.array(bitmap.to_numpy()[..., :3])
    bitmap.close()
    return pixels
