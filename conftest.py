"""Stop before testing kernels that were built from older source."""

import re
from importlib.util import find_spec
from pathlib import Path

import pytest

SOURCE = Path(__file__).with_name("src")


def pytest_sessionstart() -> None:
    for source in SOURCE.glob("clew/_kernels/*/[a-z]*.py"):
        spec = find_spec(".".join(source.relative_to(SOURCE).with_suffix("").parts))
        built = Path(spec.origin) if spec and spec.origin else source
        if built.suffix == ".py" or built.stat().st_mtime < _last_change(source):
            pytest.exit(f"{source.name} has changed since it was compiled. Run: pip install -e .")


def _last_change(source: Path) -> float:
    """Return when a kernel, or a header that it names, was last written."""
    named = re.findall(r"cimports\.(clew[\w.]+)", source.read_text(encoding="utf-8"))
    headers = [SOURCE.joinpath(*name.split(".")).with_suffix(".pxd") for name in named]
    return max(path.stat().st_mtime for path in [source, *headers])
