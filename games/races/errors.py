"""Requests about a race that the services turn down."""

from django.utils.translation import gettext_lazy as _

from core.errors import Refusal


class NoSuchRace(Refusal):
    code, status = "not_found", 404

    def __init__(self) -> None:
        super().__init__(
            _("No race has that id. A room in which nobody raced is deleted in a day.")
        )


class PrivateRace(NoSuchRace):
    """A final, to someone who may not see its tournament."""


class NoSuchRacer(Refusal):
    code, status = "not_found", 404


class NotInTheRace(Refusal):
    code, status = "not_in_race", 403


class NotTheHost(Refusal):
    code, status = "not_the_host", 403


class Removed(Refusal):
    code, status = "removed_from_room", 403


class RaceFull(Refusal):
    code, status = "race_full", 409


class TooLate(Refusal):
    code, status = "too_late", 409


class TooFewRacers(Refusal):
    code, status = "too_few_racers", 409


class TooManyRaces(Refusal):
    code, status = "too_many_races", 409


class NotOver(Refusal):
    code, status = "race_not_over", 409


class NotHosted(Refusal):
    code, status = "not_a_hosted_room", 409


class NeverRated(Refusal):
    code, status = "never_rated", 409


class RoomLocked(Refusal):
    code, status = "room_locked", 409


class NameTaken(Refusal):
    code, status = "name_taken", 409


class BadName(Refusal):
    code, status = "invalid", 400


class OpeningTooOften(Refusal):
    code, status = "throttled", 429
