from django.db import migrations, models

import games.models.challenges

VERDICTS = [
    ("none", "No verdict"),
    ("held", "Held"),
    ("approved", "Approved"),
    ("disqualified", "Disqualified"),
]
CHOICES = games.models.challenges.variant_choices


class Migration(migrations.Migration):
    dependencies = [("games", "0005_rounds_and_disguises"), ("core", "0001_jobs")]
    operations = [
        migrations.RenameField("gamesession", "race_id", "deal_id"),
        migrations.AddField(
            "gamesession",
            "occasion_code",
            models.CharField(db_default="daily", default="daily", max_length=20),
        ),
        migrations.AddField(
            "gamesession",
            "verdict",
            models.CharField(choices=VERDICTS, db_default="none", default="none", max_length=12),
        ),
        migrations.AlterField(
            "gamesession", "variant", models.CharField(choices=CHOICES, max_length=20)
        ),
        migrations.AlterField(
            "challenge", "variant", models.CharField(choices=CHOICES, max_length=20)
        ),
        migrations.AlterField(
            "dailyswitch", "variant", models.CharField(choices=CHOICES, max_length=20, unique=True)
        ),
    ]
