from typing import Any

from django.db import migrations, models


def name_occasions(apps: Any, editor: Any) -> None:
    games = apps.get_model("games", "GameSession").objects.using(editor.connection.alias)
    others = games.filter(challenge=None)
    others.exclude(practice_deck="").update(occasion_code="practice")
    others.exclude(deal_id=None).update(occasion_code="race")
    others.exclude(round_id=None).update(occasion_code="round", deal_id=models.F("round_id"))


class Migration(migrations.Migration):
    dependencies = [("games", "0006_occasions_and_verdicts")]
    operations = [migrations.RunPython(name_occasions)]
