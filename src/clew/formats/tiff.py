"""A raster of one band in a TIFF, as GIS programs save friction and height."""

import io
import logging
from typing import Any

import numpy as np

from clew.cells import Array, check_size
from clew.errors import ClewError, FormatError
from clew.extras import needing

GDAL_NODATA = 42113


def read_band(data: bytes) -> tuple[Array[Any], str | None]:
    """Return the values of the first image, and the one that stands for no data, as it is spelt."""
    import tifffile

    # Its remarks on a damaged file would go to standard error, beside our one line.
    if not (log := logging.getLogger("tifffile")).handlers:
        log.addHandler(logging.NullHandler())
    try:
        with tifffile.TiffFile(io.BytesIO(data)) as tiff:
            page = tiff.pages.first
            if page.samplesperpixel * page.imagedepth > 1:
                raise FormatError("costs need a TIFF of one band. Save the band by itself.")
            check_size(page.imagelength, page.imagewidth)
            nodata = page.tags.valueof(GDAL_NODATA)
            return np.reshape(page.asarray(maxworkers=1), page.shape), nodata and str(nodata)
    except ClewError, MemoryError:
        raise
    except Exception as error:  # Decoders raise a dozen kinds on damaged data.
        if "imagecodecs" in str(error) or isinstance(error, ImportError):
            with needing("tiff", "this TIFF's compression"):
                import imagecodecs  # noqa: F401
        raise FormatError(f"the TIFF is damaged ({str(error)!r:.80}). Save it again.") from None
