"""Writing a file so that it is never seen half done."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

type File = str | os.PathLike[str]


@contextmanager
def replacing(file: File) -> Iterator[BinaryIO]:
    """Yield a stream whose bytes become `file` once the block ends without an error."""
    target = Path(file).resolve()
    if target.exists() and not target.is_file():
        # A pipe or a device cannot be replaced, and a folder gets its usual error.
        with Path(file).open("wb") as stream:
            yield stream
        return
    draft = target.with_name(f".clew-{os.urandom(6).hex()}")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                target.open("ab").close()  # A read-only file stays as it is.
                draft.chmod(target.stat().st_mode)
            yield stream
        draft.replace(target)
    except OSError as error:
        error.filename = os.fspath(file)
        del error.filename2
        raise
    finally:
        if draft.exists():
            draft.unlink()
