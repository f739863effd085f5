from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0003_leave_review_to_the_referee"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="team",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="picks_teams",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="team_scores",
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="teams",
            field=models.JSONField(db_default=[], default=list),
        ),
    ]
