"""Decoding a picture, within the limits."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

import numpy as np

from clew.cells import MAX_CELLS, Array, check_size
from clew.errors import ClewError, FormatError
from clew.extras import needing
from clew.formats.guess.picture.waiting import LONG, in_background, waited

if TYPE_CHECKING:
    from PIL.Image import Image

PLUGINS = "PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM"

_raising_limit = False


class Pixels(NamedTuple):
    """A decoded picture."""

    colours: Array[np.uint8]
    """Rows×columns of grey, or rows×columns×3."""
    opacity: Array[np.uint8] | None = None
    """None if every pixel is opaque."""


def raise_pixel_limit() -> None:
    """Have Pillow's process-wide pixel limit set to the cell limit, once a picture is decoded."""
    global _raising_limit
    _raising_limit = True


def decode(data: bytes, name: str, *, upright: bool = True) -> Pixels:
    """Return a picture's first frame, `upright` as its EXIF says, or else as it is stored."""
    with _opened(io.BytesIO(data), name) as image:
        if image.height * image.width < LONG:
            return _plain(_turned(image, upright))
        return in_background(lambda: _plain(_turned(image, upright)))


def _turned(image: Image, upright: bool) -> Image:
    from PIL import ExifTags, ImageOps

    if upright:
        ImageOps.exif_transpose(image, in_place=True)
    elif image.format == "TIFF":
        # Pillow turns a TIFF as it loads it. Each turn undoes itself, but for 6 and 8.
        turn = image.getexif().get(ExifTags.Base.Orientation, 1)
        stored = image.copy()
        stored.getexif()[ExifTags.Base.Orientation] = {6: 8, 8: 6}.get(turn, turn)
        return ImageOps.exif_transpose(stored)
    return image


def check_header(stream: BinaryIO, name: str) -> None:
    """Refuse a picture whose header shows that it is too large, before the rest is read."""
    try:
        with _opened(stream, name):
            pass
    except FormatError as error:
        # Any other fault may only be that this is not the whole file.
        if "limit of" in str(error):
            raise


@contextmanager
def _opened(stream: BinaryIO, name: str) -> Iterator[Image]:
    from PIL import Image, UnidentifiedImageError

    if _raising_limit:
        Image.MAX_IMAGE_PIXELS = MAX_CELLS
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")
        try:
            image: Image.Image = Image.open(stream, formats=PLUGINS)
            check_size(image.height, image.width)
            # Up to twice its limit, Pillow only warns.
            if image.height * image.width > (Image.MAX_IMAGE_PIXELS or MAX_CELLS):
                raise Image.DecompressionBombError
            yield image
            return
        except ClewError as error:
            cause = str(error)
        except Image.DecompressionBombError:
            limit = min(Image.MAX_IMAGE_PIXELS or MAX_CELLS, MAX_CELLS)
            fix = "Shrink it" + ", or raise PIL.Image.MAX_IMAGE_PIXELS" * (limit < MAX_CELLS)
            cause = f"the picture has more than the limit of {limit:,} pixels. {fix}."
        except UnidentifiedImageError:
            cause = "this is not a whole PNG, JPEG, GIF, BMP, WebP, TIFF or PNM picture."
        except MemoryError:
            raise
        except Exception as error:  # Pillow's decoders raise a dozen kinds on damaged data.
            cause = f"the picture is damaged ({str(error)!r:.80}). Save it again."
    raise FormatError(cause, name)


def _plain(image: Image) -> Pixels:
    if image.mode.startswith(("I", "F")):
        # Pillow would clip deep greys to eight bits, and leave them nearly all white.
        greys = np.nan_to_num(np.asarray(image), posinf=0, neginf=0).clip(0)
        white = 1 if image.mode == "F" else 65535
        return Pixels((greys / max(white, greys.max()) * 255).round().astype(np.uint8))
    if image.has_transparency_data:
        image = _in_mode(image, "RGBA")
        opacity = np.asarray(image.getchannel("A"))
        return Pixels(np.asarray(image.convert("RGB")), opacity if opacity.min() < 255 else None)
    if image.mode == "P":
        # Pillow takes longer to convert a palette picture than to decode it.
        with needing("pictures", "reading a picture"):
            import cv2

        table = np.frombuffer(bytes(image.getpalette() or []).ljust(768, b"\0"), np.uint8)
        colours = table.reshape(256, 1, 3)
        grey = (colours == colours[..., :1]).all()
        look_up, entries = (cv2.LUT, table[::3]) if grey else (cv2.applyColorMap, colours)
        return Pixels(np.asarray(waited(look_up, np.asarray(image), entries), np.uint8))
    return Pixels(np.asarray(_in_mode(image, "L" if image.mode in {"1", "L"} else "RGB")))


def _in_mode(image: Image, mode: str) -> Image:
    return image if image.mode == mode else image.convert(mode)


def flattened(pixels: Pixels) -> Array[np.uint8]:
    """Return the picture laid on white, or on black if what is drawn in it is white."""
    colours, opacity = pixels
    return colours if opacity is None else waited(_on_page, colours, opacity)


def _on_page(colours: Array[np.uint8], opacity: Array[np.uint8]) -> Array[np.uint8]:
    from PIL import Image

    drawn = lightness(colours)[opacity > 127]
    light = drawn.size and np.count_nonzero(drawn > 200) > 0.8 * drawn.size
    # A white page with rounded corners is no white drawing.
    on_black = light and drawn.size < 0.7 * opacity.size and drawn.min() > 20
    image = Image.fromarray(colours)
    page = Image.new("RGB", image.size, "black" if on_black else "white")
    page.paste(image, mask=Image.fromarray(opacity))
    return np.asarray(page)


def lightness(pixels: Array[np.uint8]) -> Array[np.uint8]:
    """Return the grey of each pixel, weighted as JPEG does it."""
    with needing("pictures", "reading a picture"):
        import cv2

    if pixels.ndim == 2:
        return pixels
    return np.asarray(waited(cv2.cvtColor, pixels, cv2.COLOR_RGB2GRAY), np.uint8)
