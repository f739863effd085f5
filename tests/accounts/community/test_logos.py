import base64
import re
import struct
from importlib import import_module
from io import BytesIO
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from PIL import Image, ImageDraw

from accounts.community import logos
from accounts.community.models import LogoImage, Site
from tests.accounts.community.test_identity import BLUE, RED, contrast, saved, upload

PAPERS = ("#f6f1e7", "#0f1715")


def icon_of(content, name="icon-96"):
    return Image.open(BytesIO(logos.icons_from(BytesIO(content))[name]))


def rings(*colours):
    picture = Image.new("RGBA", (200, 200))
    for place, colour in enumerate(colours):
        ImageDraw.Draw(picture).ellipse((100 * place, 0, 100 * place + 99, 199), None, colour, 30)
    return saved(picture, "PNG")


def on_paper(icon, paper):
    return Image.alpha_composite(Image.new("RGBA", icon.size, paper), icon).convert("RGB")


@pytest.mark.parametrize(
    "colours", [["black"], ["white"], ["navy"], ["yellow"], ["black", "white"]]
)
@pytest.mark.parametrize("paper", PAPERS)
def test_a_logo_stands_out_in_both_themes(colours, paper):
    for name in ("icon-192", "icon-maskable"):
        shown = on_paper(icon_of(rings(*colours), name), paper)
        shown = shown.crop(icon_of(rings(*colours), name).getbbox())
        ground = "#" + bytes(shown.getpixel((3, shown.height // 2))).hex()
        for colour in colours:
            ink = Image.new("RGB", (1, 1), colour).tobytes()
            assert ink in shown.tobytes()
            assert contrast(f"#{ink.hex()}", ground) >= 3


def test_a_logo_that_stands_out_by_itself_is_left_alone():
    assert icon_of(rings("#d03030")).getpixel((48, 48))[3] == 0
    lettered = Image.new("RGB", (96, 96), "white")
    lettered.paste("black", (30, 30, 60, 60))
    assert icon_of(saved(lettered, "PNG")).convert("RGB").tobytes() == lettered.tobytes()


def test_the_header_gets_a_wide_logo_in_its_own_shape(olga):
    upload(olga, saved(Image.new("RGB", (1200, 200), RED), "PNG"))
    sheet = olga.page(re.search(r"/site/\w+/colours.css", olga.page("/"))[0])
    picture = Image.open(BytesIO(base64.b64decode(re.search('base64,(.*)"', sheet)[1])))
    assert picture.size == pytest.approx((432, 72), abs=3)


def test_a_photo_with_a_mistyped_detail_is_still_set_upright():
    photo = Image.new("RGB", (64, 64), BLUE)
    photo.paste(RED, (0, 0, 32, 64))
    # Turned a quarter, and with text where its resolution should be.
    details = struct.pack("<HHHIIHHI4sI", 2, 274, 3, 1, 6, 282, 2, 4, b"abc", 0)
    icon = icon_of(saved(photo, "JPEG", exif=b"Exif\0\0II*\0\x08\0\0\0" + details))
    assert icon.getpixel((80, 20))[:3] == pytest.approx(RED, abs=4)


def press_profile():
    """The least that is an ICC profile: white paper, black, and a printer's cyan for any colour."""
    white, cyan = bytes([255, 128, 128]), bytes([round(55 * 2.55), 128 - 37, 128 - 50])
    black = bytes([0, 128, 128])
    identity = struct.pack(">9i", *(65536 * (place % 4 == 0) for place in range(9)))
    ramp = bytes(range(256))
    table = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + identity
    table += 4 * ramp + white + black + 7 * (cyan + black) + 3 * ramp
    header = struct.pack(">I4xI12s12x4s", 144 + len(table), 0x02100000, b"prtrCMYKLab ", b"acsp")
    return header.ljust(128, b"\0") + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table


def test_a_file_for_print_gets_the_colours_of_its_profile():
    cyan = Image.new("CMYK", (64, 64), (255, 0, 0, 0))
    icon = icon_of(saved(cyan, "JPEG", icc_profile=press_profile()))
    assert icon.getpixel((48, 48))[:3] == pytest.approx((0, 152, 218), abs=8)
    assert icon_of(saved(cyan, "JPEG", icc_profile=b"damaged")).getpixel((48, 48))[0] == 0


def test_the_upgrade_makes_a_stored_logo_legible(db):
    LogoImage.objects.create(name="icon-512", png=rings("black"))
    migration = import_module("accounts.community.migrations.0005_legible_logos")
    migration.remake_icons(apps, SimpleNamespace(connection=connection))
    icon = Image.open(BytesIO(LogoImage.objects.get(pk="icon-96").png))
    assert icon.getpixel((48, 48)) == (246, 241, 231, 255)
    assert Site.objects.get().logo_digest
