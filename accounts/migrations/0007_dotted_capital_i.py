from typing import Any

from django.db import migrations
from django.db.models import Q

from accounts import names


def recompute_keys(apps: Any, editor: Any) -> None:
    """Where both İrem and irem exist, each keeps their name, and only one of them has the key."""
    players = apps.get_model("accounts", "Player").objects.using(editor.connection.alias)
    dotted = players.filter(Q(username__contains="İ") | Q(username__contains="\u0307"))
    for pk, name in list(dotted.order_by("pk").values_list("pk", "username")):
        key = names.keys(name)["name_key"]
        is_held = players.filter(name_key=key).exclude(pk=pk).exists()
        players.filter(pk=pk).update(name_key=None if is_held else key)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_wanted_names")]
    operations = [migrations.RunPython(recompute_keys)]
