from typing import Any

from django.db import migrations

from core.migrating import AdoptModel

RENAMED_TASKS = {
    "accounts.outbox.tasks.deliver_mail": "core.outbox.tasks.deliver_mail",
    "accounts.outbox.tasks.deliver_posts": "accounts.community.tasks.deliver_posts",
    "games.reminders.tasks.send_reminders": "leaderboards.progress.reminders.tasks.send_reminders",
    "leaderboards.events.tasks.tend_tournaments": "leaderboards.tournaments.tasks.tend_tournaments",
}


def rename_tasks(apps: Any, editor: Any) -> None:
    for model in ("JobRun", "JobFailure"):
        rows = apps.get_model("core", model).objects.using(editor.connection.alias)
        for old, new in RENAMED_TASKS.items():
            rows.filter(task=old).update(task=new)


class Migration(migrations.Migration):
    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("games", "0005_rounds_and_disguises"),
    ]
    operations = [
        AdoptModel("games", "JobRun"),
        AdoptModel("games", "JobFailure"),
        migrations.RunPython(rename_tasks),
    ]
