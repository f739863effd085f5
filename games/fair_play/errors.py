from core.errors import Refusal


class NoSuchGame(Refusal):
    code, status = "not_found", 404


class NotAPlayer(Refusal):
    code, status = "account_needed", 403
