from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from campaign.characters.models import Portrait
from campaign.characters.pictures import redrawn


def drawn(size, kind="PNG", mode="RGB", **options):
    written = BytesIO()
    Image.new(mode, size).save(written, kind, **options)
    return written.getvalue()


def uploads(table, person, name, content):
    return person.tries.taps(
        table.sheet(name) + "sheet/?edit=portrait", picture=SimpleUploadedFile("me.png", content)
    )


def fetched(table, person, name="Vex"):
    return person.client.get(table.sheet(name) + "portrait/")


def test_a_photograph_is_turned_upright_shrunk_and_stripped(table):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Home address"
    uploads(table, table.player, "Vex", drawn((1500, 1200), "JPEG", exif=exif, comment="Home address"))

    served = fetched(table, table.other_player)
    picture = Image.open(BytesIO(served.content))
    assert (served["Content-Type"], picture.format, picture.size) == ("image/webp", "WEBP", (480, 600))
    assert b"Home address" not in served.content
    assert not picture.getexif()


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a whole JPEG"),
        (lambda: drawn((900, 900))[:200], "not a whole JPEG"),
        (lambda: drawn((8, 8)) + bytes(10 * 1024 * 1024), "over 10 MB"),
        (lambda: drawn((8000, 5001), mode="1"), "more than 40 megapixels"),
        (lambda: drawn((1, 30_001), mode="1"), "more than 30,000 pixels long"),
    ],
)
def test_what_is_no_fit_picture_is_refused(table, content, why):
    assert why in uploads(table, table.player, "Vex", content()).refusal
    assert not Portrait.objects.exists()


def saved(picture, **options):
    written = BytesIO()
    picture.save(written, "PNG", **options)
    return written.getvalue()


def test_sixteen_bit_grey_keeps_its_shade():
    grey = Image.open(BytesIO(redrawn(saved(Image.new("I;16", (8, 8), 16_448)), (8, 8))))
    assert grey.getpixel((4, 4))[:3] == pytest.approx((64, 64, 64), abs=2)  # 16,448 / 257


def test_a_picture_is_shrunk_in_bands_with_no_seam_and_no_second_copy(monkeypatch):
    fade, heights, convert = saved(Image.linear_gradient("L").resize((300, 2560))), [], Image.Image.convert

    def noted(picture, *rest, **options):
        heights.append(picture.height)
        return convert(picture, *rest, **options)

    monkeypatch.setattr(Image.Image, "convert", noted)
    small = Image.open(BytesIO(redrawn(fade, (256, 256))))
    assert [small.getpixel((15, row))[0] for row in range(256)] == pytest.approx(range(256), abs=3)
    assert max(heights) < 400


def test_only_a_gm_sees_an_npcs_portrait(table):
    uploads(table, table.gm, "Boss", drawn((8, 8)))
    assert [fetched(table, each, "Boss").status_code for each in (table.gm, table.player)] == [200, 404]


def test_undo_brings_back_a_portrait_that_was_removed(table):
    uploads(table, table.player, "Vex", drawn((8, 8)))
    table.player.taps(table.sheet("Vex") + "sheet/?edit=portrait", drop="portrait")
    assert fetched(table, table.player).status_code == 404
    table.gm.undoes(table.last)
    assert fetched(table, table.player).status_code == 200


def test_a_webp_too_large_to_decode_cheaply_is_refused_by_its_header(table):
    webp = BytesIO()
    Image.new("1", (4000, 3251)).save(webp, "WEBP", lossless=True, method=0, quality=0)

    assert "WebP has more than 13 megapixels" in uploads(table, table.player, "Vex", webp.getvalue()).refusal
