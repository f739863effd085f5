"""Requests that the services turn down. The engine has its own, for moves against the rules."""

from core.errors import Refusal


class NeedsASearch(Exception):
    """No refusal: the request is to be made again where it keeps no other player waiting."""


class NotOnOffer(Refusal):
    code, status = "not_found", 404


class StaleVersion(Refusal):
    code, status = "stale_version", 409


class ChallengeClosed(Refusal):
    code, status = "challenge_closed", 409


class TooManyActions(Refusal):
    code, status = "too_many_actions", 422


class TooTangled(Refusal):
    code, status = "too_tangled", 422


class UnfinishedGame(Refusal):
    code, status = "unfinished_game", 422


class SomeoneElsesGame(Refusal):
    code, status = "someone_elses_game", 409


class GameOver(Refusal):
    code, status = "illegal_move", 422
