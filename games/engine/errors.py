"""What the engine refuses. Every message is a sentence that a player can be shown."""


class Malformed(ValueError):
    """Text that is not a card, a move, a deck or a seed."""


class IllegalMove(ValueError):
    """A well-formed move that the rules forbid."""


def quoted(text: str) -> str:
    """Someone's input, short and printable enough to repeat in a message."""
    return repr(text if len(text) <= 24 else text[:24] + "…")
