from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("events", "0004_teams")]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="erased_games",
            field=models.JSONField(db_default={}, default=dict),
        ),
    ]
