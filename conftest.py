"""Stop before testing kernels that were built from older source."""

from importlib.util import find_spec
from pathlib import Path

import pytest


def pytest_sessionstart() -> None:
    for source in Path(__file__).with_name("src").glob("clew/_kernels/[a-z]*.py"):
        spec = find_spec(f"clew._kernels.{source.stem}")
        built = Path(spec.origin) if spec and spec.origin else source
        if built.suffix == ".py" or built.stat().st_mtime < _last_change(source):
            pytest.exit(f"{source.name} has changed since it was compiled. Run: pip install -e .")


def _last_change(source: Path) -> float:
    """Return when a kernel, or a header that it names, was last written."""
    text = source.read_text(encoding="utf-8")
    headers = [path for path in source.parent.glob("*.pxd") if f"_kernels.{path.stem} " in text]
    return max(path.stat().st_mtime for path in [source, *headers])
