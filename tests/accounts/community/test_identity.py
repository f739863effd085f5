"""The site's name, colour, logo, contact and notice."""

from io import BytesIO

import pytest
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from accounts.community import logos, palette
from accounts.community.models import LogoImage, Site
from accounts.models import AuditRecord
from tests.callers import Caller
from tests.organising import invitation, set_site, tens
from tests.pages import text_of

RED, BLUE = (255, 0, 0), (0, 0, 255)


def saved(picture, kind, **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def upload(organiser, content):
    return set_site(organiser, "logo", file=SimpleUploadedFile("logo.png", content))


def served_icon(caller):
    address = caller.client.get("/manifest.webmanifest").json()["icons"][1]["src"]
    return Image.open(BytesIO(caller.client.get(address).content))


def test_the_name_reaches_pages_the_app_share_texts_cards_and_mail(olga, alice, clock):
    game = alice.win(clock)["id"]
    plain_card = alice.client.get(f"/results/{game}/preview.png").content
    set_site(olga, "identity", name="<Acme> & Co", accent="", contact="Help@acme.example")

    assert "· &lt;Acme&gt; &amp; Co</title>" in alice.page("/leaderboard/")
    assert 'href="mailto:Help@acme.example"' in alice.page("/")
    assert alice.client.get("/manifest.webmanifest").json()["name"] == "<Acme> & Co"
    assert alice.get(f"results/{game}/").json()["share_text"].startswith("<Acme> & Co\n")
    assert alice.client.get(f"/results/{game}/preview.png").content != plain_card
    Caller().sign_up("newcomer", email="new@example.com")
    assert mail.outbox[-1].subject == "[<Acme> & Co] Verify your e-mail"
    assert "For help: Help@acme.example" in mail.outbox[-1].body


def test_a_name_that_the_cards_font_lacks_is_left_off_the_card(alice, clock):
    card = f"/results/{alice.win(clock)['id']}/preview.png"
    plain = alice.client.get(card).content
    tens("site", "--name", "กรุงเทพ")
    assert alice.client.get(card).content == plain


def test_the_command_sets_and_prints_and_is_in_the_audit_log(db):
    assert tens("site") == "name: Tens\naccess: open\ndisguise: off"
    for _ in range(2):
        shown = tens("site", "--name", " Chess  club ", "--access", "Members", "--disguise", "on")
    assert shown == "name: Chess club\naccess: members\ndisguise: on"
    assert AuditRecord.objects.get().actor is None
    with pytest.raises(CommandError, match="at most 40 characters"):
        tens("site", "--name", "x" * 41)


@pytest.mark.parametrize("typed", ["#0000FF", " 0000ff", "#00f", "Blue", "rgb(0, 0, 255)"])
def test_a_colour_is_taken_however_it_is_written(olga, typed):
    set_site(olga, "identity", name="Acme", accent=typed)
    site = Site.objects.get()
    assert site.accent == "#0000ff"
    assert "--site-accent: light-dark(#0000ff," in olga.page(f"/site/{site.look}/colours.css")
    assert f"/site/{site.look}/colours.css" in olga.page("/")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"accent": "blurple"}, "not a colour"),
        ({"accent": "hsl(0,300%,10%)"}, "not a colour"),
        ({"contact": "javascript:alert(1)"}, "neither an e-mail address"),
        ({"name": "\u200b"}, "something to see"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(olga, fields, cause):
    assert cause in set_site(olga, "identity", **{"name": "Acme"} | fields).text


def contrast(one, other):
    darker, lighter = sorted(map(palette.luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.storeless
@settings(deadline=None)
@given(st.binary(min_size=3, max_size=3))
def test_any_accent_keeps_its_contrast(colour):
    shades = palette.shades(f"#{colour.hex()}")
    on_light, on_dark = shades["--site-accent"]
    assert contrast(on_light, "#f6f1e7") >= 4.5
    assert contrast(on_dark, "#1a2623") >= 4.5
    for felt in (*shades["--felt"], *shades["--felt-lit"]):
        assert contrast(felt, "#d3e6dc") >= 4.5


def test_a_notice_is_shown_through_its_last_day(olga, alice, clock):
    assert "needs a last day" in set_site(olga, "notice", notice="Cake").text
    set_site(olga, "notice", notice="<b>Cake", notice_until="2027-01-01")
    assert "&lt;b&gt;Cake" in alice.page("/leaderboard/")
    assert "&lt;b&gt;Cake" in alice.page("/")
    assert "Cake" not in alice.client.get("/", headers={"X-Offline-Copy": "open"}).text
    clock.set("2027-01-02T00:00")
    assert "Cake" not in alice.page("/leaderboard/")


def test_a_phones_large_rotated_photograph_is_set_upright_without_its_details(olga):
    photo = Image.effect_noise((4000, 3000), 20).convert("RGB")
    photo.paste(RED, (0, 0, 2000, 3000))
    details = Image.Exif()
    details[274], details[271] = 6, "A camera"
    content = saved(photo, "JPEG", exif=details, quality=90)
    assert len(content) > 1024 * 1024
    assert upload(olga, content).status_code == 302

    icon = served_icon(olga)
    assert icon.size == (512, 512)
    assert icon.getpixel((256, 100))[:3] == pytest.approx(RED, abs=3)
    assert icon.getpixel((10, 256))[3] == 0
    assert not icon.getexif()


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGBA", "PNG"), ("P", "PNG"), ("RGBA", "WEBP"), ("RGB", "JPEG"), ("CMYK", "JPEG")],
)
def test_each_usual_kind_of_picture_keeps_its_colour(olga, mode, kind):
    upload(olga, saved(Image.new("RGB", (200, 100), BLUE).convert(mode), kind))
    assert served_icon(olga).getpixel((256, 256)) == pytest.approx((*BLUE, 255), abs=4)


def test_sixteen_bit_grey_stays_grey_and_transparency_stays(olga):
    upload(olga, saved(Image.new("I;16", (64, 64), 32768), "PNG"))
    assert served_icon(olga).getpixel((256, 256)) == (128, 128, 128, 255)
    ring = Image.new("RGBA", (90, 90), RED)
    ring.paste((0, 0, 0, 0), (30, 30, 60, 60))
    upload(olga, saved(ring, "PNG"))
    assert served_icon(olga).getpixel((256, 256))[3] == 0
    set_site(olga, "no-logo")
    assert not LogoImage.objects.exists()
    assert '="/site/' not in olga.page("/")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not in a format"),
        (lambda: saved(Image.new("RGB", (64, 64)), "GIF"), "not in a format"),
        (lambda: saved(Image.effect_noise((200, 200), 50), "PNG")[:5000], "damaged"),
        (lambda: saved(Image.new("1", (9000, 9000)), "PNG"), "9,000 by 9,000 pixels"),
        (lambda: saved(Image.new("L", (3400, 3000)), "WEBP", method=0), "10 million pixels"),
        (lambda: saved(Image.new("1", (20000, 20000)), "PNG"), "too many pixels"),
        (lambda: saved(Image.new("RGB", (16, 16)), "PNG"), "Each side needs 32"),
        (lambda: saved(Image.new("1", (60000, 64)), "PNG"), "32 to 20,000"),
        (lambda: saved(Image.new("RGBA", (64, 64)), "PNG"), "wholly transparent"),
        (lambda: bytes(logos.MOST_BYTES + 1), "at most 15 MB"),
        (lambda: bytes(2 * logos.MOST_BYTES), "at most 15 MB"),
    ],
)
def test_any_other_file_is_refused_and_the_old_logo_stays(olga, make, cause):
    upload(olga, saved(Image.new("RGB", (64, 64), BLUE), "PNG"))
    assert cause in text_of(upload(olga, make()).text)
    assert served_icon(olga).getpixel((256, 256))[:3] == BLUE


def test_the_set_up_list_ticks_off_its_steps_and_can_be_hidden(olga):
    assert "Name the site Done" not in text_of(olga.page("/admin/"))
    tens("site", "--name", "Acme", "--access", "members")
    invitation()
    page = text_of(olga.page("/admin/"))
    assert "Name the site Done Add your logo Choose who may join Done Invite people Done" in page
    set_site(olga, "set-up")
    assert "Set up your site" not in olga.page("/admin/")
