"""Input past a limit is refused before it is kept."""

import io
import tracemalloc
from contextlib import contextmanager

import numpy as np
import pytest

import clew
from clew.formats import document, load


class Endless(io.RawIOBase):
    """A pipe that gives its head, and then the same bytes for ever."""

    def __init__(self, head, body):
        self.waiting, self.body, self.given = head, body * (2**21 // len(body) + 1), 0

    def read(self, count):
        if len(self.waiting) < count:
            self.waiting += self.body
        data, self.waiting = self.waiting[:count], self.waiting[count:]
        self.given += count
        return data


def array_header(shape, dtype="|u1"):
    header = {"descr": dtype, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(stream := io.BytesIO(), header)
    return stream.getvalue()


@contextmanager
def refused_within(most, message):
    tracemalloc.start()
    try:
        with pytest.raises(clew.FormatError, match=message):
            yield
        assert tracemalloc.get_traced_memory()[1] < most
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("head", "body", "message"),
    [
        (b"", b"\0", "binary data"),
        (b"0101\n" * 50_000, b"\0", "binary data"),
        (array_header((20_000, 20_000)), b"\0", "limit of 268,435,456 cells"),
        (array_header((2**31,)), b"\0", "rows and columns"),
        (array_header((9_000, 9_000), "<U9999"), b"\0", "too long"),
        (b"P5 20000 20000 255\n", b"\xff", "limit"),
        (b"image: map.pgm\nresolution: 1\n", b"# more\n", "at most"),
    ],
    ids=["zeros", "text and zeros", "npy", "flat npy", "wide npy", "pgm", "yaml"],
)
def test_an_endless_input_is_refused_by_its_beginning(head, body, message):
    pipe = Endless(head, body)
    with pytest.raises(clew.FormatError, match=message):
        load(pipe, "pipe")
    assert pipe.given < 2**22


@pytest.mark.parametrize("body", [b"0", b"0,", b"0.25 ", b" "])
def test_an_endless_row_is_refused(body):
    with refused_within(100e6, "line from a pipe has more than the limit of 67,108,864"):
        load(Endless(b"", body), "pipe")


@pytest.fixture
def small_limit(monkeypatch):
    monkeypatch.setattr(document, "MAX_CELLS", 2**21)


@pytest.mark.usefixtures("small_limit")
@pytest.mark.parametrize(
    "body", [b"0110" * 50 + b"\n", b"0,1," * 50 + b"\r\n", b"0 1 " * 50 + b"\n", b"\n"]
)
def test_endless_rows_are_refused_once_they_pass_the_limit(body):
    pipe = Endless(b"", body)
    with pytest.raises(clew.FormatError, match="limit of 2,097,152 cells"):
        load(pipe, "pipe")
    assert pipe.given < 2**23


@pytest.mark.usefixtures("small_limit")
@pytest.mark.parametrize("row", ["01" * 512, "0," * 1024, "0,0;" * 1024, "0 " * 1024])
def test_text_right_at_the_limit_is_read(row):
    data = "A title\n" + f"{row}\r\n" * 2048
    assert load(data.encode(), "maze", wall=1).shape == (2048, 1024)


def test_a_file_with_too_many_cells_is_counted_without_being_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(document, "MAX_CELLS", 2**25)
    (tmp_path / "row.txt").write_bytes(b"0" * (2**25 + 1))
    with refused_within(2**24, "limit"):
        clew.read(tmp_path / "row.txt")


def test_the_image_of_a_ros_map_is_refused_by_its_header(tmp_path):
    with (tmp_path / "map.pgm").open("wb") as image:
        image.write(b"P5 20000 20000 255\n")
        image.truncate(400_000_019)
    keys = "image: map.pgm\nresolution: 1\norigin: [0, 0, 0]\nmode: raw\n"
    (tmp_path / "map.yaml").write_text(keys)
    with refused_within(2**24, r"map\.pgm.*limit"):
        clew.read(tmp_path / "map.yaml")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("chunk", [1, 2, 3, 7])
def test_it_makes_no_difference_where_the_pieces_of_a_file_end(
    monkeypatch, ending, encoding, chunk
):
    monkeypatch.setattr(document, "CHUNK", chunk)
    data = ending.join(["S.█", "", "█.G", "."]).encode(encoding)
    assert document.Document(data, "maze").lines == ["S.█", "", "█.G", "."]
