"""A hosted room in browsers: a projector and three phones, among scripted players."""

import re

import pytest
from playwright.sync_api import expect

from games.models import GameSession
from games.races.models import HostedRoom, Race
from tests.boards import solution
from tests.browser.driver import PHONE
from tests.browser.test_accessibility import faults
from tests.callers import Caller
from tests.hosting import Hall
from tests.stores import wait_for

pytestmark = pytest.mark.storeless
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}


def join(phone, code, name, team):
    phone.visit("/go").page.get_by_label("The code on the screen").fill(code)
    phone.submit("Join")
    phone.page.get_by_label("Your nickname").fill(name)
    phone.page.locator("#joining select").select_option(team)
    phone.press("Join")


def start(projector, clock, number, hall, scripted):
    projector.press(f"Start heat {number}")
    expect(projector.page.locator('[data-text="countdown"]')).to_be_visible()
    clock.advance(seconds=5)
    for caller in scripted:
        hall.do(caller, "start")


def moves_of(name, number):
    mine = {"player__room_places__nickname": name, "seats__race__number": number}
    wait_for(GameSession.objects.filter(**mine).exists, f"{name}'s cards")
    game = GameSession.objects.get(**mine)
    return solution(game.deck, game.variant)


def end_heat(projector):
    projector.press("End the heat")
    projector.press("Yes, end it")
    projector.sees("After heat")


def names_in(projector, list_id):
    return projector.page.locator(f"#{list_id} bdi")


def test_three_heats_with_two_teams_and_a_restart(new_person, server, clock):
    projector = new_person(PROJECTOR)
    phones = dict(zip(("Ann", "Ben", "さくら"), (new_person(PHONE) for _ in range(3)), strict=True))
    ann, ben, sakura = phones.values()
    projector.visit("/races/").submit("Host a room")
    projector.sees("This address works only on this computer")
    projector.press("Teams")
    projector.page.get_by_label("2 to 12 names").fill("Red\nBlue")
    projector.page.get_by_label("Players pick their own team").check()
    projector.press("Save")
    expect(names_in(projector, "teams")).to_have_text(["Red", "Blue"])

    code = projector.page.locator(".code").inner_text().lower().replace("0", "o")
    join(ann, code, "Ann", "Red")
    ann.sees("You are in")
    join(ben, code, "ANN", "Blue")
    ben.sees("Someone here has that name")
    assert faults(ben) == []
    ben.page.get_by_label("Your nickname").fill("Ben")
    ben.press("Join")
    hall = Hall(clock, {"id": str(HostedRoom.objects.get().id)})
    scripted = [*hall.guests("Dot", "Eve", team="Red"), *hall.guests("Fay", "Gus", team="Blue")]
    expect(names_in(projector, "names")).to_have_count(6)
    ann.press("Learn in a minute")
    ann.play("pair 3S 7H")
    ben.press("Practice")
    assert faults(projector) == []

    # The countdown takes them from their practice. A latecomer waits for the next heat.
    start(projector, clock, 1, hall, scripted)
    join(sakura, code, "さくら", "Blue")
    sakura.sees("You are in the next one")
    ann_moves, ben_moves = moves_of("Ann", 1), moves_of("Ben", 1)
    ann.play(*ann_moves[:4])
    expect(ann.page.locator("#rivals .me b")).to_have_text("1")
    expect(projector.page.locator('#bars [data-place="1"] bdi')).to_have_text("Ann")

    server.stop()
    ben.play(ben_moves[0])
    ben.sees("Reconnecting")
    projector.sees("Reconnecting")
    server.start()
    ann.play(*ann_moves[4:])
    ann.sees("Place 1 of 6")
    ben.play(*ben_moves[1:6])
    expect(projector.page.locator('#bars [data-place="2"] bdi')).to_have_text("Ben")
    hall.finish(*scripted[:3])
    expect(names_in(projector, "finishers")).to_have_text(["Fay", "Eve", "Dot", "Ann"])
    expect(projector.page.locator(".tally").first).to_have_text(re.compile(r"Still playing\s+2"))
    expect(projector.page.locator(".card")).to_have_count(0)
    end_heat(projector)
    ben.page.reload()
    ben.sees("Place 5 of 6")
    assert faults(ben) == faults(projector) == []

    projector.page.get_by_label("The next heat’s game").select_option("tens-open")
    for phone in phones.values():
        expect(phone.page.locator(".title b")).to_have_text("Open Tens")
    ann.press("Practice")
    ann.sees("Until the heat starts")
    start(projector, clock, 2, hall, scripted)
    # Any four moves clear some cards, even if all are parks.
    sakura.play(*moves_of("さくら", 2)[:4])
    expect(projector.page.locator('#bars [data-place="1"] bdi')).to_have_text("さくら")
    hall.finish(scripted[0])
    projector.page.reload()
    end_heat(projector)

    projector.page.get_by_label("The next heat’s game").select_option("tens")
    projector.press("Players")
    projector.press("Remove Ben")
    ben.sees("The host has removed you")
    projector.press("Let Ben in again")
    projector.page.get_by_label("Their new name").fill("Benny")
    projector.press("Save")
    ben.sees("Benny")
    projector.press("Done")
    start(projector, clock, 3, hall, scripted)
    for name, phone in {"Ann": ann, "Benny": ben, "さくら": sakura}.items():
        phone.play(*moves_of(name, 3)[: 8 if phone is ann else 1])
        expect(phone.page.locator("#rivals li")).to_have_count(3)
    hall.finish(*scripted[:2])
    end_heat(projector)

    projector.press("Finish")
    projector.press("Yes, finish")
    expect(names_in(projector, "podium")).to_have_text(["Dot", "Ann", "Eve"])
    expect(names_in(projector, "teams")).to_have_text(["Red", "Blue"])
    assert Race.objects.count() == 3
    ann.press(ann.link("Sign up to keep yours"))
    ann.sign_up("annabel", path=None).sees("You, as Ann, have place 2 of 7")
    assert faults(ann) == []
    assert "has closed" in Caller().client.get(f"/go/{code}").text
