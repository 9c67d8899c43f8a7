import io
import sys
from base64 import b64encode

import numpy as np
import pytest
from painting import encoded, paint
from PIL import Image

import clew

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="-1 -1 5 4">{}</svg>'
WALLS = '<path fill="none" stroke="{}" stroke-width=".1" d="M1 0H3V2M2 2H0V0M0 1H2"/>'


def svg(body=WALLS.format("black"), width=50, height=40):  # noqa: B008
    return SVG.format(width, height, body)


def pdf(*paintings):
    first, *others = (painting.image.convert("1") for painting in paintings)
    return encoded(first, "PDF", save_all=True, append_images=others, resolution=20)


def load(data, **options):
    return clew.formats.load(data if isinstance(data, bytes) else data.encode(), "m", **options)


@pytest.mark.parametrize("suffix", ["svg", "pdf"])
@pytest.mark.parametrize("shape", [(3, 4), (20, 30), (70, 50)])
def test_what_clew_draws_reads_back(shape, suffix, tmp_path):
    from clew.cli import main

    file, maze = tmp_path / f"maze.{suffix}", clew.generate(*shape, seed=2)
    assert not main(["generate", "{}x{}".format(*shape), "--seed", "2", "-o", str(file)])
    picture = clew.read(file)
    cells = clew.solve(picture).cells
    rooms = np.rint(
        (cells - picture.start)
        / np.subtract(picture.goals[0], picture.start)
        * np.subtract(shape, 1)
    )
    rooms = {(int(row), int(column)) for row, column in rooms}
    way = {*map(tuple, clew.solve(maze).cells.tolist())}
    assert len(way & rooms) > 0.95 * len(way)
    assert len(rooms) < 1.5 * len(way)


@pytest.mark.parametrize(
    "text",
    [
        svg(),
        svg(WALLS.format("white")),
        svg(width="5cm", height="4cm"),
        svg(width="100%", height="100%"),
        svg().replace(' xmlns="http://www.w3.org/2000/svg"', ""),
        '\ufeff\n<?xml version="1.0"?>\n<!-- A maze -->\n'.replace("\n<?", "<?") + svg(),
        '<!DOCTYPE svg [<!ENTITY ink "black">]>' + svg(WALLS.format("&ink;")),
    ],
)
def test_an_svg_is_read_however_it_is_written(text):
    maze = load(text)
    assert maze.shape == pytest.approx((1280, 1600), abs=1)
    assert clew.solve(maze).steps == pytest.approx(4 * 320, rel=0.15)


def test_an_svg_may_be_a_string():
    assert clew.parse(svg()).shape == (1280, 1600)


def test_an_svg_that_claims_a_vast_size_is_drawn_smaller():
    assert load(svg("", 10**8, 10**5)).shape[1] == 8192


@pytest.mark.parametrize(
    "form",
    [
        '<image href="{}" width="5" height="4"/>',
        '<filter id="f"><feImage xmlns:l="http://www.w3.org/1999/xlink" l:href="{}"/></filter>',
    ],
)
def test_a_file_that_an_svg_refers_to_is_not_opened(form, tmp_path):
    paint().image.save(tmp_path / "other.png")
    nested = b64encode(svg(form.format(tmp_path / "other.png")).encode()).decode()
    for address in tmp_path / "other.png", "other.png", f"data:image/svg+xml;base64,{nested}":
        with pytest.raises(clew.FormatError, match="refers to another file"):
            load(svg(form.format(address)))


def test_an_entity_opens_no_file(tmp_path):
    (tmp_path / "walls").write_text(WALLS.format("black"))
    with pytest.raises(clew.FormatError, match="damaged"):
        load(f'<!DOCTYPE svg [<!ENTITY x SYSTEM "{tmp_path / "walls"}">]>' + svg("&x;"))


def test_a_picture_within_an_svg_is_read_within_the_limit(monkeypatch):
    data = b64encode(encoded(paint().framed(9).image)).decode()
    text = svg(f'<image href="data:image/png;base64,{data}" width="3" height="3"/>')
    assert clew.solve(load(text))
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    with pytest.raises(clew.FormatError, match="more than the limit"):
        load(text)


def test_a_picture_within_a_pdf_is_refused_past_the_limit():
    data = encoded(Image.new("P", (10000, 1)), "PDF").replace(b"/Height 1\n", b"/Height 90000\n")
    with pytest.raises(clew.FormatError, match="more than the limit"):
        load(data)


def test_the_first_page_is_read_unless_another_is_chosen(tmp_path, capsys):
    from clew.cli import main

    pages = paint().framed(9), paint(blocked=True).framed(9)
    (file := tmp_path / "book.pdf").write_bytes(pdf(*pages))
    assert clew.read(file).source.summary.startswith("page 1 of 2, ")
    assert clew.solve(clew.read(file))
    assert clew.solve(clew.read(file, page=2)) is None
    assert main(["solve", str(file), "--page", "3"]) == 2
    assert "The last is --page 2" in capsys.readouterr().err


def test_only_a_pdf_has_pages():
    with pytest.raises(clew.FormatError, match="only a PDF has pages"):
        load(encoded(paint().image), page=2)


def test_a_pdf_with_a_password_says_so():
    from reportlab.pdfgen.canvas import Canvas

    page = Canvas(stream := io.BytesIO(), encrypt="secret")
    page.showPage()
    page.save()
    with pytest.raises(clew.FormatError, match="needs a password"):
        load(stream.getvalue())


@pytest.mark.parametrize("data", [svg()[:-9], svg(width=0, height=0), b"%PDF-1.7\n1 0 obj"])
def test_a_damaged_file_is_refused_in_a_line(data):
    with pytest.raises(
        clew.FormatError, match=r"^m: the (SVG|PDF) (is damaged|cannot be drawn).*$"
    ):
        load(data)


@pytest.mark.parametrize(
    ("module", "extra", "data"), [("resvg_py", "svg", svg()), ("pypdfium2", "pdf", b"%PDF-1.7")]
)
def test_a_missing_extra_gets_the_command_that_installs_it(module, extra, data, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(clew.FormatError, match=rf'pip install "\.\[{extra}\]"$'):
        load(data)
