"""An admin search that ignores case in every script.

Django's own leaves case to the database, and SQLite knows it only for A to Z.
"""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

LONGEST_SEARCH = 200
# No later code point has an upper and a lower case.
LAST_CASED = 0x1E943


class AnyCaseSearch:
    """Goes before ModelAdmin among the bases. Each word must be in one of `search_fields`.

    Those are plain paths to text, with no prefix or lookup, and through no to-many relation.
    """

    def get_search_results(
        self: Any, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        fields = self.get_search_fields(request)
        for word in unicodedata.normalize("NFKC", search_term).strip()[:LONGEST_SEARCH].split():
            pattern = "".join(map(_in_any_case, word))
            matches = [(f"{field}__regex", pattern) for field in fields]
            queryset = queryset.filter(Q(*matches, _connector=Q.OR))
        return queryset, False


def _in_any_case(character: str) -> str:
    cases = _letters_by_folding().get(character.casefold())
    return f"(?:{'|'.join(cases)})" if cases else re.escape(character)


@cache
def _letters_by_folding() -> dict[str, list[str]]:
    letters = defaultdict(list)
    for letter in map(chr, range(LAST_CASED + 1)):
        if letter.lower() != letter.upper():
            letters[letter.casefold()].append(letter)
    return dict(letters)
