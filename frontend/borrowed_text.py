"""Messages of Django and Django REST framework that their catalogues lack, or word unlike ours.

Nothing imports this. Being marked here puts them in our catalogues, which are read first, so each
has to match the library's text to the letter.
"""

from django.utils.translation import gettext_noop, ngettext_lazy

MESSAGES = (
    # Translators: every form needs its %d.
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    ngettext_lazy(
        "Your password must contain at least %(min_length)d character.",
        "Your password must contain at least %(min_length)d characters.",
    ),
    gettext_noop("Your password can’t be a commonly used password."),
    gettext_noop("Invalid input."),
    gettext_noop("Must be a valid boolean."),
    # Translators: a string is a piece of text in JSON.
    gettext_noop("Not a valid string."),
    gettext_noop("Must be a valid UUID."),
    gettext_noop("Datetime value out of range."),
    gettext_noop("Ensure this field has at least {min_length} elements."),
    gettext_noop("Ensure this field has no more than {max_length} elements."),
)
