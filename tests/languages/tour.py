"""A site on which everything has happened, and every page of it that a player or organiser sees."""

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP

from games.models import Challenge
from games.services import publishing
from tests.boards import DECK, OPEN, solution
from tests.callers import PASSWORD, Caller, run_jobs
from tests.hosting import Hall
from tests.organising import Cup
from tests.racing import Room, rated_race
from tests.sprinting import sprint

# What these people typed, and so no translation touches.
TYPED = ("ann", "ben", "cat", "Dot", "Eve", "Cup", "Open", "Kitchen", "Red", "Blue")
FOR_ANYONE = [
    *("/", "/play/", "/games/", "/learn/", "/play/tens/", "/play/tens-open/", "/daily/tens-open/"),
    *("/sprint/", "/puzzles/", "/puzzles/play/", "/leaderboard/", "/statistics/", "/coaching/"),
    *("/rules/", "/rules/tens-open/", "/rules/elevens/", "/rules/tens-out/", "/leagues/", "/go/"),
    *("/races/", "/tournaments/", "/offline/", "/nowhere/", "/privacy/", "/fairness/"),
    *("/accounts/signup/", "/accounts/login/", "/accounts/password/reset/"),
    *("/accounts/password/reset/done/", "/accounts/password/reset/key/1-spent/"),
]
FOR_ACCOUNTS = [
    *("/", "/play/", "/games/", "/leaderboard/", "/leaderboard/2027-01-01/tens/", "/archive/"),
    *("/leaderboard/2027-01-01/tens-open/", "/seasons/week/2027-01-01/tens/", "/statistics/"),
    *("/seasons/month/2027-01-01/tens/", "/sprint/elevens/leaderboard/", "/players/ben/"),
    *("/players/ann/", "/fairness/2027-01-01/tens/", "/coaching/", "/coaching/tens/drill/37/"),
    *("/leagues/", "/races/", "/races/ladder/", "/races/tens/new/room/", "/tournaments/"),
    *("/tournaments/new/", "/reminders/", "/accounts/", "/accounts/password/change/"),
    *("/accounts/email/", "/accounts/logout/", "/accounts/delete/", "/accounts/tokens/"),
    *("/accounts/passkeys/", "/accounts/2fa/", "/accounts/2fa/totp/activate/"),
    "/accounts/reauthenticate/",
]


def furnish(clock):
    """Returns each visitor, with the pages that they open."""
    ann, ben, cat = Caller("ann", is_staff=True, is_superuser=True), Caller("ben"), Caller("cat")
    league = ann.post("leagues/", {"name": "Kitchen"}).json()
    ben.post("leagues/join/", league)
    own = [*_games_alone(clock, ann, ben), *_races(clock, ann, ben), *_cups(clock, ann, ben)]
    own += [f"/leagues/{league['id']}/", *_rooms(clock, ann, ben)]
    ann.submit("/accounts/reauthenticate/", password=PASSWORD)
    cat.submit("/accounts/reauthenticate/", password=PASSWORD)
    TOTP.activate(cat.player, "JBSWY3DPEHPK3PXP")
    RecoveryCodes.activate(cat.player)
    second_factor = ["", "recovery-codes/", "recovery-codes/generate/", "totp/deactivate/"]
    invitation = f"/leagues/join/{league['invitation']}/"
    return {
        Caller(): [*FOR_ANYONE, invitation, own[0], own[-1].removesuffix("screen/")],
        ann: FOR_ACCOUNTS + own,
        cat: [invitation, *(f"/accounts/2fa/{page}" for page in second_factor)],
    }


def _games_alone(clock, ann, ben):
    """Ends on the next day, when these are final."""
    rival, won = ben.win(clock, 50)["id"], ann.win(clock)["id"]
    puzzle = ann.win(clock, 90, OPEN.id)["id"]
    ann.start(deck=DECK)
    ann.play(*solution())
    sprint(ann, clock, 2)
    clock.set("2027-01-02T12:00")
    publishing.publish(Challenge.objects.filter(variant="tens").first().rules, [clock.now.date()])
    run_jobs()
    ann.win(clock, 55)
    pages = [f"{game}/{page}" for game in (won, puzzle) for page in ("", "review/", "replay/")]
    pages += [f"{puzzle}/retry/", f"{rival}/report/", f"{rival}/evidence/"]
    return [*(f"/results/{page}" for page in pages), f"/fairness/games/{puzzle}/"]


def _races(clock, ann, ben):
    over = rated_race(clock, ann, ben).settle()
    lobby = Room.open(clock, ann, ben)
    return [f"/races/{over.id}/", f"/races/{over.id}/result/", f"/races/{lobby.id}/"]


def _cups(clock, ann, ben):
    over = Cup(clock, ann, rounds=1, rounds_counted=1).among(ann, ben).play(1, ann=30, ben=40)
    over.end_rounds().decide("confirm")
    cup = Cup(clock, ann, name="Open", finalists=2, teams="Red, Blue").among(ann, ben)
    cup.play(1, ben=40)
    pages = ("", "screen/", "organise/", f"decide/?action=void&subject={cup.round(1).id}")
    return [over.url, *(cup.url + page for page in pages), f"/rounds/{cup.round(2).id}/"]


def _rooms(clock, ann, ben):
    over = Hall.open(clock, ann, teams=["Red", "Blue"], heats=1)
    over.do(ben, "join")
    over.do(over.host, "start")
    clock.advance(seconds=6)
    over.do(ben, "start")
    over.finish(ben).settle()
    lobby = Hall.open(clock, ann)
    lobby.guests("Dot", "Eve")
    return [f"{over.url}results/", f"{over.url}screen/", f"{lobby.url}screen/"]
