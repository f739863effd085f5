from itertools import groupby
from typing import Any

from django.db import migrations

from games.engine.seeds import deck_from_seed

AT_ONCE = 500


def mark_first_tries(apps: Any, editor: Any) -> None:
    """A past win counts unless its player had played that deal, or it came from the archive."""
    alias = editor.connection.alias
    games = apps.get_model("games", "GameSession").objects.using(alias)
    settled = apps.get_model("games", "Challenge").objects.using(alias).exclude(settled_at=None)
    archive = {" ".join(deck_from_seed(seed)) for seed in settled.values_list("seed", flat=True)}
    practice = games.filter(occasion_code="practice").order_by("player", "started_at")
    rows = practice.values_list("player", "id", "variant", "practice_deck", "status")
    first_tries = []
    for _, theirs in groupby(rows.iterator(), key=lambda row: row[0]):
        seen = set()
        for _, id_, variant, deck, status in theirs:
            if status == "won" and (variant, deck) not in seen and deck not in archive:
                first_tries.append(id_)
            seen.add((variant, deck))
    for start in range(0, len(first_tries), AT_ONCE):
        games.filter(id__in=first_tries[start : start + AT_ONCE]).update(record_grade="ungraded")


class Migration(migrations.Migration):
    dependencies = [("games", "0010_record_grades")]
    operations = [migrations.RunPython(mark_first_tries, migrations.RunPython.noop)]
