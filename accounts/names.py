"""What a player may be called."""

from collections.abc import Callable

from django.core.validators import MaxLengthValidator, MinLengthValidator, RegexValidator

SHORTEST, LONGEST = 3, 24

VALIDATORS: list[Callable[[str], None]] = [
    MinLengthValidator(SHORTEST, f"A name has {SHORTEST} to {LONGEST} characters."),
    MaxLengthValidator(LONGEST, f"A name has {SHORTEST} to {LONGEST} characters."),
    RegexValidator(r"^[\w.-]+\Z", "A name may hold letters, digits, and . _ - only."),
]
