from django.db import migrations, models

import games.models.challenges


class Migration(migrations.Migration):
    dependencies = [
        ("fair_play", "0002_one_review_for_every_game"),
        ("races", "0003_finals"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="race",
            options={"permissions": [("moderate_race", "Can cancel races")]},
        ),
        migrations.AlterModelOptions(
            name="racer",
            options={},
        ),
        migrations.RemoveIndex(
            model_name="racer",
            name="racers_to_review",
        ),
        migrations.RemoveField(
            model_name="racer",
            name="needs_review",
        ),
        migrations.RemoveField(
            model_name="racer",
            name="signs",
        ),
        migrations.RemoveField(
            model_name="racer",
            name="verdict",
        ),
        migrations.AlterField(
            model_name="race",
            name="variant",
            field=models.CharField(choices=games.models.challenges.variant_choices, max_length=20),
        ),
        migrations.DeleteModel(
            name="RacerReport",
        ),
    ]
