"""Readies every rated race for services.rate_outdated(), which follows the migrations."""

from typing import Any

from django.db import migrations
from django.db.models import Count, Exists, OuterRef, Subquery
from django.db.models.functions import Coalesce


def ready(apps: Any, editor: Any) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(editor.connection.alias)

    changes = rows("ratings.RatingChange")
    starts = rows("races.Race").filter(pk=OuterRef("race")).values("starts_at")
    changes.update(at=Coalesce(Subquery(starts), "at"))
    rated = changes.filter(player=OuterRef("pk")).values("player").annotate(count=Count("*"))
    rows("ratings.Rating").update(races=Coalesce(Subquery(rated.values("count")), 0))

    # A racer whose win was held had no row, and would be missing from the field for good.
    of_the_race = changes.filter(race=OuterRef("race"))
    held = rows("races.Racer").filter(
        Exists(of_the_race),
        ~Exists(of_the_race.filter(player=OuterRef("player"))),
        role="racing",
        had_account=True,
        session__verdict="held",
    )
    nothing = {"counted": False, "mu_gain": 0, "sigma_gain": 0, "before": 0, "after": 0}
    for race, player, at in list(held.values_list("race", "player", "race__starts_at")):
        changes.create(race_id=race, player_id=player, at=at, **nothing)


class Migration(migrations.Migration):
    dependencies = [
        ("fair_play", "0002_one_review_for_every_game"),
        ("ratings", "0002_skill_before_each_race"),
    ]
    operations = [migrations.RunPython(ready)]
