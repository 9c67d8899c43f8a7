import contextlib
import random
import signal
import struct
import subprocess
import sys
import threading
import tracemalloc
import zlib

import numpy as np
import pytest
from painting import encoded, paint, read
from PIL import Image

import clew
from clew.formats.guess.picture import is_picture
from clew.formats.guess.picture.waiting import waited

KINDS = ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM"]


def claiming(kind, side):
    """A tiny file whose header claims a square of this side."""
    if kind == "PPM":
        return b"P5 %d %d 255 " % (side, side)
    data = bytearray(encoded(Image.new("L", (2, 2)), kind))
    if kind == "PNG":
        data[16:24] = struct.pack(">II", side, side)
        data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    elif kind == "BMP":
        data[18:26] = struct.pack("<II", side, side)
    else:
        data[6:10] = struct.pack("<HH", side, side)
    return bytes(data)


@pytest.mark.parametrize("side", [16385, 60000])
@pytest.mark.parametrize("kind", ["PNG", "BMP", "GIF", "PPM"])
@pytest.mark.parametrize("limit", [Image.MAX_IMAGE_PIXELS, None])
def test_a_header_past_the_cell_limit_is_refused_in_little_memory(kind, side, limit, monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", limit)
    data = claiming(kind, side)
    tracemalloc.start()
    with pytest.raises(clew.FormatError, match="more than the limit"):
        read(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 5e6


@pytest.mark.parametrize("side", [11, 40])
def test_the_library_reports_pillows_limit_and_leaves_it_alone(side, monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    with pytest.raises(clew.FormatError, match=r"100 pixels.*MAX_IMAGE_PIXELS"):
        read(Image.new("L", (side, side)))
    assert Image.MAX_IMAGE_PIXELS == 100


def test_the_command_can_raise_pillows_limit_without_importing_it_early():
    script = """
import sys, clew
from clew.formats.guess.picture.pixels import raise_pixel_limit
raise_pixel_limit()
assert not {"PIL", "scipy", "yaml"} & set(sys.modules)
clew.formats.load(b"P1 2 1 0 0", "tiny")
print(sys.modules["PIL.Image"].MAX_IMAGE_PIXELS)
"""
    assert int(subprocess.check_output([sys.executable, "-c", script])) == 2**28


@pytest.mark.parametrize("kind", ["ICO", "TGA", "PCX", "EPS"])
def test_no_other_plugin_is_used(kind):
    with pytest.raises(clew.FormatError, match="not a whole PNG, JPEG"):
        read(encoded(paint().image, kind), format="picture")


@pytest.mark.parametrize("text", ["P1.#\n..G", "BM..\n....\n....\n....", "P....\n1 2", "GIF", ""])
def test_text_that_begins_like_a_picture_is_not_one(text):
    assert not is_picture(text.encode())


@pytest.mark.parametrize("kind", KINDS)
def test_half_a_file_is_refused(kind):
    data = encoded(paint().image, kind)
    with pytest.raises(clew.FormatError, match=r"maze\.png: .*(damaged|not a whole)"):
        read(data[: len(data) // 2])


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_file_gives_a_maze_or_a_format_error(kind, monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100_000)
    whole, dice = encoded(paint(count=4, pitch=8).marked(2).image, kind), random.Random(kind)
    refused = 0
    for _ in range(100):
        data = bytearray(whole)
        for _ in range(dice.randint(1, 4)):
            data[dice.randrange(dice.choice([60, len(data)]))] = dice.randrange(256)
        try:
            assert isinstance(read(bytes(data), format="picture"), clew.Maze)
        except clew.FormatError as error:
            assert "\n" not in str(error)  # noqa: PT017
            refused += 1
    assert refused


def test_any_pixels_give_a_maze_or_a_format_error():
    dice = np.random.default_rng(0)
    inks = np.array([[0, 0, 0], [255] * 3, [128] * 3, [255, 0, 0], [0, 0, 255], [0, 150, 0]])
    mazes = 0
    for _ in range(500):
        shape = dice.choice([1, 2, 3, 5, 9, 30], 2)
        chances = dice.dirichlet([2, 2, 0.1, 0.05, 0.05, 0.05])
        pixels = inks[dice.choice(len(inks), shape, p=chances)].astype(np.uint8)
        scale, margin = dice.choice([1, 1, 4]), dice.choice([0, 0, 1, 5])
        pixels = pixels.repeat(scale, 0).repeat(scale, 1)
        pixels = np.pad(
            pixels, [(margin,) * 2] * 2 + [(0, 0)], constant_values=dice.choice([0, 255])
        )
        ends = {"start": (0, 0), "goal": (len(pixels) - 1, 0)} if dice.random() < 0.3 else {}
        with contextlib.suppress(clew.FormatError):
            maze = read(Image.fromarray(pixels), dice.choice(["PNG", "JPEG"]), **ends)
            assert maze.shape == pixels.shape[:2]
            mazes += 1
    assert mazes > 300


def test_ctrl_c_is_heard_while_a_library_works():
    release = threading.Event()

    def work(_):
        signal.raise_signal(signal.SIGINT)
        release.wait(30)
        finished.append(True)

    finished = []
    with pytest.raises(KeyboardInterrupt):
        waited(work, np.broadcast_to(0, (4000, 4000)))
    assert not finished
    release.set()
