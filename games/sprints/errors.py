from core.errors import Refusal


class NoSprint(Refusal):
    code, status = "no_sprint", 400


class NoHints(Refusal):
    code, status = "illegal_move", 422
