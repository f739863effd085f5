import unicodedata

from django.core.exceptions import ValidationError


def validate_one_line(text: str) -> None:
    categories = {unicodedata.category(character) for character in text}
    if categories & {"Cc", "Cs", "Zl", "Zp"} or not any(each[0] in "LNPS" for each in categories):
        raise ValidationError("This must be one line, with something to see in it.")
