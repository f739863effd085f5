from typing import Any

from django.db import migrations
from django.db.models import Count, Max, Q


def mend_places(apps: Any, editor: Any) -> None:
    racers = apps.get_model("races", "Racer").objects.using(editor.connection.alias)
    games = racers.filter(role__in=["racing", "recording"], race__cancelled_at=None)
    is_out = Q(session__verdict="disqualified")
    counted = games.filter(~is_out, place__isnull=False)

    # Of games that were not won and cleared as many cards, the first to stop was placed first.
    # A final keeps its places, since its tournament may have been confirmed on them.
    lost = counted.filter(session__status="ended").exclude(race__kind="final")
    groups = lost.values_list("race", "session__cleared").annotate(n=Count("pk"), last=Max("place"))
    for race_id, cleared, _, last in list(groups.filter(n__gt=1)):
        lost.filter(race=race_id, session__cleared=cleared).update(place=last)

    left_out = games.filter(
        is_out | Q(place=None), race__decided_at__isnull=False, session__score_ms__isnull=False
    )
    for racer in list(left_out.select_related("session")):
        game, rivals = racer.session, counted.filter(race=racer.race_id)
        if game.status == "won":
            ahead = Q(session__status="won", session__score_ms__lt=game.score_ms)
        else:
            ahead = Q(session__status="won") | Q(session__cleared__gte=game.cleared)
        behind = rivals.filter(ahead).aggregate(last=Max("place"), n=Count("pk"))
        place = 1 + max(behind["last"] or 0, behind["n"])
        racers.filter(pk=racer.pk).update(place_if_restored=place)


class Migration(migrations.Migration):
    dependencies = [("races", "0005_place_if_restored")]

    operations = [migrations.RunPython(mend_places, migrations.RunPython.noop)]
