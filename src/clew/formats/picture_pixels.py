"""Decoding a picture, within the limits."""

import io
import warnings
from typing import TYPE_CHECKING

import numpy as np

from clew.cells import MAX_CELLS, Array, check_size
from clew.errors import ClewError, FormatError

if TYPE_CHECKING:
    from PIL.Image import Image

PLUGINS = "PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM"

_raising_limit = False


def raise_pixel_limit() -> None:
    """Have Pillow's process-wide pixel limit set to the cell limit, once a picture is decoded."""
    global _raising_limit
    _raising_limit = True


def decode(data: bytes, name: str) -> Image:
    """Return a picture's first frame, upright, in mode L, RGB or RGBA."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    if _raising_limit:
        Image.MAX_IMAGE_PIXELS = MAX_CELLS
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")
        try:
            image: Image.Image = Image.open(io.BytesIO(data), formats=PLUGINS)
            check_size(image.height, image.width)
            # Up to twice its limit, Pillow only warns.
            if image.height * image.width > (Image.MAX_IMAGE_PIXELS or MAX_CELLS):
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            return _plain(image)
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


def _plain(image: Image) -> Image:
    from PIL import Image

    if image.mode.startswith(("I", "F")):
        # Pillow would clip deep greys to eight bits, and leave them nearly all white.
        greys = np.nan_to_num(np.asarray(image), posinf=0, neginf=0).clip(0)
        white = 1 if image.mode == "F" else 65535
        return Image.fromarray((greys / max(white, greys.max()) * 255).round().astype(np.uint8))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        if alpha(image).min() < 255:
            return image
    mode = "L" if image.mode in {"1", "L"} else "RGB"
    return image if image.mode == mode else image.convert(mode)


def alpha(image: Image) -> Array[np.uint8]:
    """Return the opacity of each pixel of an RGBA picture."""
    return np.asarray(image.getchannel("A"))


def flattened(image: Image) -> Image:
    """Return the picture laid on white, or on black if what is drawn in it is white."""
    from PIL import Image

    if image.mode != "RGBA":
        return image
    drawn = np.asarray(image.convert("L"))[alpha(image) > 127]
    light = drawn.size and np.count_nonzero(drawn > 200) > 0.8 * drawn.size
    # A white page with rounded corners is no white drawing.
    on_black = light and drawn.size < 0.7 * image.width * image.height and drawn.min() > 20
    page = Image.new("RGB", image.size, "black" if on_black else "white")
    page.paste(image, mask=image)
    return page
