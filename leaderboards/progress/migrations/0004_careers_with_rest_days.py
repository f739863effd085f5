from typing import Any

from django.db import migrations


def drop_checkpoints(apps: Any, editor: Any) -> None:
    """They now hold the rest days too. Each is worked out again when it is next read."""
    checkpoints = apps.get_model("progress", "Checkpoint").objects.using(editor.connection.alias)
    checkpoints.update(through=None)


class Migration(migrations.Migration):
    dependencies = [("progress", "0003_badges_told")]
    operations = [migrations.RunPython(drop_checkpoints, migrations.RunPython.noop)]
