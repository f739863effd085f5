"""Admin lists that take only the filters that they offer."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.db.models import Model, QuerySet
from django.http import HttpRequest

Record = TypeVar("Record", bound=Model)
DATE_PARTS = {"year": range(1970, 3000), "month": range(1, 13), "day": range(1, 32)}


class StrictListAdmin(admin.ModelAdmin[Record]):
    list_per_page = 50

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would take any field. ?seed__startswith= gives a seed away, one digit at a time.
        fields = [field for field in self.list_filter if isinstance(field, str)]
        offered = [field + end for field in fields for end in ("", "__exact", "__isnull")]
        offered += [getattr(custom, "parameter_name", "") for custom in self.list_filter]
        return lookup in offered or lookup in self._date_lookups()

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        # Django answers this error by showing the list unfiltered.
        for lookup, allowed in self._date_lookups().items():
            if not set(request.GET.getlist(lookup)) <= set(map(str, allowed)):
                raise IncorrectLookupParameters
        return super().get_changelist_instance(request)

    def _date_lookups(self) -> dict[str, range]:
        parts = DATE_PARTS if self.date_hierarchy else {}
        return {f"{self.date_hierarchy}__{part}": allowed for part, allowed in parts.items()}


def one_choice_filter(
    name: str, choice: tuple[str, Any], chosen: Callable[[], QuerySet[Any]]
) -> type[admin.SimpleListFilter]:
    class OneChoiceFilter(admin.SimpleListFilter):
        title = parameter_name = name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
            return [choice]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset & chosen() if self.value() else queryset

    return OneChoiceFilter
