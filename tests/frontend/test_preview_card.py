import re

import pytest
from django.conf import settings
from django.utils import translation
from django.utils.dates import MONTHS
from PIL import Image, ImageDraw

from accounts.models import Player
from frontend.lettering import Line
from tests.callers import Caller
from tests.translations import speaking, translate


def drawn(text, size=40):
    image = Image.new("L", (800, 100))
    Line(text, "en").draw(ImageDraw.Draw(image), (0, 70), "white", size, 600, ends_there=False)
    return image


@pytest.mark.storeless
@pytest.mark.parametrize(
    "name",
    [
        "Ann Lee",
        "Łucja Nguyễn",
        "Дмитрий",
        "Ελένη",
        "محمد 7",
        "علی\u200cرضا",
        "髙橋さくら",
        "张伟",
        "陳嘉欣",
    ],
)
def test_a_name_in_these_scripts_has_all_its_letters(name):
    assert Line(name, "en").is_whole
    assert not Line(f"{name}ก", "en").is_whole


@pytest.mark.storeless
@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_letter_of_a_languages_catalogue_can_be_drawn(language):
    catalogue = settings.LOCALE_PATHS[0] / translation.to_locale(language) / "LC_MESSAGES"
    with translation.override(language):
        words = [*map(str, MONTHS.values()), *(po.read_text() for po in catalogue.glob("*.po"))]
    letters = set(filter(str.isalpha, "".join(words)))
    assert [letter for letter in letters if not Line(letter, language).is_whole] == []


@pytest.mark.storeless
def test_arabic_is_joined_and_runs_from_the_right():
    assert Line("باب 12", "ar", "R").letters == (
        "12 \N{ARABIC LETTER BEH ISOLATED FORM}"
        "\N{ARABIC LETTER ALEF FINAL FORM}\N{ARABIC LETTER BEH INITIAL FORM}"
    )


@pytest.mark.storeless
def test_a_long_line_shrinks_to_its_room():
    assert 550 < drawn("東" * 40, size=104).getbbox()[2] <= 600


def test_a_link_unfolds_in_its_players_language_and_the_address_says_which(
    guest, clock, monkeypatch
):
    translate(monkeypatch, "de", {"Won in %(time)s": "Gewonnen"})
    path = f"/results/{speaking(guest, 'de').win(clock)['id']}/"
    chat, french = Caller(), speaking(Caller(), "fr")
    page = chat.page(path)
    assert re.search('og:title" content="[^"]+: Gewonnen"', page)
    assert f'{path}preview.png?language=de"' in page
    german = chat.client.get(f"{path}preview.png?language=de").content
    assert french.client.get(f"{path}preview.png?language=de").content == german
    assert chat.client.get(f"{path}preview.png").content != german


def test_a_card_has_its_players_name_if_all_of_it_can_be_drawn(alice, clock):
    card = f"/results/{alice.win(clock)['id']}/preview.png"

    def card_of(name):
        Player.objects.filter(pk=alice.player.pk).update(username=name)
        return Caller().client.get(card).content

    assert card_of("田中") != card_of("山田")
    assert card_of("annก") == card_of("bobก")
