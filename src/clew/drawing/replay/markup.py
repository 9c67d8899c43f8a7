"""Putting a page together from its markup, styles and scripts.

The scripts are plain modules that import each other as `#replay/...`. An import map holds each of
them as a data URL, so the page is one file and nothing is built.
"""

import json
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Template

from clew.drawing.replay.colours import colours
from clew.drawing.replay.packing import dumps
from clew.drawing.scene.narration import SENTENCES

HERE = files("clew.drawing.replay")
# Where the playground adds its own controls.
SLOTS = "actions", "tools", "notices", "settings", "keys", "dialogs"


def page(
    title: str,
    data: object,
    folders: Sequence[Traversable] = (HERE,),
    slots: Mapping[str, str] | None = None,
) -> str:
    """Return the viewer with the styles and scripts of the folders. The last one's main.js runs."""
    imports = {
        name: url("text/javascript", file.read_bytes())
        for folder in folders
        for name, file in _walk(folder / "scripts", f"#{folder.name}")
    }
    return Template(read(HERE / "page.html")).substitute(
        slots or dict.fromkeys(SLOTS, ""),
        title=escape(title),
        style="".join(read(file) for each in folders for _, file in _walk(each / "styles", "")),
        connect="'self'" if slots else "'none'",
        constants=dumps({"sentences": SENTENCES, **colours()}),
        data=dumps(data),
        imports=json.dumps({"imports": imports}),
        main=f"#{folders[-1].name}/main.js",
    )


def picture_page(title: str, summary: str, picture: str) -> str:
    """Return a page with only a picture, for a maze too large for the viewer."""
    return Template(read(HERE / "picture.html")).substitute(
        title=escape(title),
        summary=escape(summary),
        picture=picture,
        style=read(HERE / "styles" / "base.css"),
    )


def url(kind: str, content: bytes) -> str:
    """Return a data URL."""
    return f"data:{kind};base64,{b64encode(content).decode()}"


def read(file: Traversable) -> str:
    return file.read_text(encoding="utf-8")


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, Traversable]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}/{entry.name}")
        elif entry.name.endswith((".js", ".css")):
            yield f"{prefix}/{entry.name}", entry
