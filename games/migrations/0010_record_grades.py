from django.db import migrations, models

GRADES = [("easy", "Easy"), ("medium", "Medium"), ("hard", "Hard"), ("ungraded", "Ungraded")]


class Migration(migrations.Migration):
    dependencies = [("games", "0009_time_given_back")]
    operations = [
        migrations.AddField(
            "gamesession",
            "record_grade",
            models.CharField(blank=True, choices=GRADES, max_length=8, null=True),
        ),
        migrations.AddIndex(
            "gamesession",
            models.Index(
                condition=models.Q(record_grade__isnull=False),
                fields=["player", "variant", "record_grade", "score_ms"],
                name="practice_bests",
            ),
        ),
    ]
