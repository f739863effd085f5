"""<day:…> and <variant:…> in URLs. Importing this module registers them."""

from datetime import date

from django.urls import register_converter

from games.engine.variants import VARIANTS, Variant


class DayConverter:
    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        day = date.fromisoformat(value)
        # Sums on the calendar's very first and last days overflow.
        if not 1970 <= day.year < 3000:
            raise ValueError(value)
        return day

    def to_url(self, value: date | str) -> str:
        return str(value)


class VariantConverter:
    regex = "|".join(VARIANTS)

    def to_python(self, value: str) -> Variant:
        return VARIANTS[value]

    def to_url(self, value: Variant | str) -> str:
        return value.id if isinstance(value, Variant) else value


register_converter(DayConverter, "day")
register_converter(VariantConverter, "variant")
