"""What the engine refuses, as codes with data. games/wording.py has a sentence for each."""


class Refused(ValueError):
    def __init__(self, code: str, **data: object) -> None:
        super().__init__(code)
        self.code, self.data = code, data


class Malformed(Refused):
    """Text that is not a card, a move or a deck."""


class IllegalMove(Refused):
    """A well-formed move that the rules forbid."""


class SearchTooLong(Exception):
    """Raised only where the caller has set a limit: see plans.limited_to()."""
