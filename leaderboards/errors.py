from core.errors import Refusal


class AccountNeeded(Refusal):
    code, status = "account_needed", 403


class NotTheOwner(Refusal):
    code, status = "not_the_owner", 403


class NotAMember(Refusal):
    code, status = "not_found", 404


class LeagueRefusal(Refusal):
    code, status = "league_refused", 409


class NoRecording(Refusal):
    code, status = "no_recording", 409
