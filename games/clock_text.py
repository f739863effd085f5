"""Times as players read them."""


def clock_text(ms: float) -> str:
    """1:05, or 2:01:05."""
    minutes, seconds = divmod(int(ms) // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def score_text(ms: int) -> str:
    """1:05.32."""
    return f"{clock_text(ms)}.{ms % 1000 // 10:02}"


def exact_score_text(ms: int) -> str:
    """1:05.327. For tables, since a millisecond can decide a rank."""
    return f"{clock_text(ms)}.{ms % 1000:03}"
