"""What readers share never shows one of them the language of another."""

import re

import pytest
from django.utils.translation import trans_real

from frontend import live
from tests.callers import Caller
from tests.hosting import Hall
from tests.organising import Cup
from tests.racing import Room


@pytest.fixture(autouse=True)
def marked_german(monkeypatch):
    """Each German message is its English with a mark, whatever the real catalogue says."""

    def marked(message):
        return message.rpartition("\x04")[2] + "ß"

    monkeypatch.setattr(trans_real.translation("de"), "gettext", marked)
    live._fragment.cache_clear()
    yield
    live._fragment.cache_clear()


def look(path, language, **headers):
    return Caller().client.get(path, headers={"Accept-Language": language, **headers})


def assert_each_reads_their_own(path, shared_word):
    """In turn, so that each looks at least once after the other."""
    for language in ("de", "en", "de"):
        page = look(path, language).text.replace("\\u00df", "ß")
        ours, theirs = f"{shared_word}ß", f"{shared_word}(?!ß)"
        if language == "en":
            ours, theirs = shared_word, "ß"
        assert ours in page, language
        assert not re.search(theirs, page), language


def assert_etags_are_their_own(path):
    unchanged = {"If-None-Match": look(path, "de")["ETag"]}
    assert look(path, "de", **unchanged).status_code == 304
    assert look(path, "en", **unchanged).status_code == 200


@pytest.fixture
def cup(clock, alice, bob):
    cup = Cup(clock, Caller("olga", is_staff=True, is_superuser=True)).among(alice, bob)
    cup.play(1, alice=30, bob=40).decide("disqualify", cup.entrant("bob"))
    return cup


@pytest.mark.parametrize(("part", "shared_word"), [("", "Disqualified"), ("screen/", "Players")])
def test_a_tournaments_standings_and_its_big_screen(cup, part, shared_word):
    path = f"{cup.url}{part}?live=1"
    assert_each_reads_their_own(path, shared_word)
    assert_etags_are_their_own(path)


@pytest.mark.parametrize(
    ("path", "shared_word"),
    [("/leaderboard/?live=1", "Won"), ("/seasons/week/2027-01-01/tens/?live=1", "100 today")],
)
def test_a_days_board_and_a_weeks(clock, alice, path, shared_word):
    alice.start()
    Room(clock, {"id": None}).finish(alice, apart=30)
    assert_each_reads_their_own(path, shared_word)
    assert_etags_are_their_own(path)


def test_a_races_result_and_its_chart(clock, alice, bob):
    room = Room.running(clock, alice, bob).finish(alice, bob, apart=13).settle()
    path = f"/races/{room.id}/result/?live=1"
    assert_each_reads_their_own(path, "Who led when")
    assert_etags_are_their_own(path)
    # SVG takes a decimal point in every language.
    assert re.search(r'<rect [^>]*x="\d+\.\d+%" width="\d+\.\d+%"', look(path, "de").text)


def test_a_hosted_rooms_results_and_news(clock, daily):
    hall = Hall.open(clock)
    hall.run(*hall.guests("Ann", ""))
    for language, heading in [("de", ">Placeß<"), ("en", ">Place<"), ("de", ">Placeß<")]:
        assert heading in look(f"{hall.url}results/", language).text
    # Its stream sends the same, from a thread that has no language.
    german, english = (look(f"/api/v1/races/{hall.id}/", each).json() for each in ("de", "en"))
    assert len(german["racers"]) == 2
    assert german == english


def test_a_calendar_file_is_in_its_readers_language(cup):
    assert "SUMMARY:Cup\\, round 1ß" in look(f"{cup.url}rounds.ics", "de").text


def test_a_name_from_right_to_left_is_isolated_in_a_title(clock, daily):
    organiser = Caller("olga", is_staff=True, is_superuser=True)
    cup = Cup(clock, organiser, name="كأس")
    assert "<title>Organise \u2068كأس\u2069" in organiser.page(f"{cup.url}organise/")
