from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import connection
from django.utils import translation

from accounts import names, selectors
from games.races import aliases
from games.races.models import Racer
from games.races.services.members import MOST_ROWS
from tests.callers import Caller
from tests.racing import Room
from tests.translations import speaking, translate


@pytest.fixture
def teach(monkeypatch):
    def forget():
        aliases.names_in.cache_clear()
        names._guests_keys.cache_clear()

    def teach(language, adjectives, animals, pattern):
        asked = []
        with monkeypatch.context() as listening:
            listening.setattr(aliases, "pgettext", lambda *key: asked.append(key) or key[1])
            aliases.combinations()
        keys = map("\x04".join, asked)
        translate(
            monkeypatch, language, dict(zip(keys, (adjectives, animals, pattern), strict=True))
        )
        forget()

    yield teach
    forget()


@pytest.mark.storeless
@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_language_has_enough_valid_names_that_cannot_be_confused(language):
    with translation.override(language):
        made = aliases.combinations()
    assert [name for name in made if name not in aliases.names_in(language)] == []
    assert len({names.keys(name)["name_key"] for name in made}) == len(made) >= MOST_ROWS
    # Each word is in one of these, and the check is slow.
    assert list(filter(names.is_reserved, made[:50] + made[::20])) == []


@pytest.mark.storeless
def test_an_adjective_agrees_and_english_follows_when_names_run_out(teach):
    teach("es", "Listo/Lista, Veloz, Mal'", "Zorro, Nutria/2", "%(animal)s %(adjective)s")
    spanish = {"Zorro Listo", "Zorro Veloz", "Nutria Lista", "Nutria Veloz"}
    with translation.override("es"):
        assert {aliases.alias_for(player_id) for player_id in range(9)} == spanish
        assert aliases.alias_for(1, spanish) in aliases.names_in("en")


def test_a_guest_has_one_name_for_all_readers_and_no_account_may_take_it(alice, clock, teach):
    teach("ja", "陽気な", "キツネ", "%(adjective)s%(animal)s")
    room = Room.open(clock, alice, speaking(Caller(), "ja"))
    assert list(room.column("cleared")) == ["alice", "陽気なキツネ"]
    with pytest.raises(ValidationError, match="guests are given it"):
        selectors.available_name("陽気なキツネ")


def test_an_upgrade_keeps_the_names_that_numbers_stood_for(alice, bob, guest, clock):
    Room.open(clock, alice, bob, guest)
    seats = Racer.objects.order_by("pk")
    for seat, number in zip(seats, ("0", "389", "991"), strict=True):
        seats.filter(pk=seat.pk).update(alias=number)
    migration = import_module("games.races.migrations.0010_aliases_as_text")
    migration.spell_out(apps, SimpleNamespace(connection=connection))
    assert [seat.alias for seat in seats.all()] == ["Amber Badger", "Calm Marten", "Wise Wren"]
