from django.db import migrations, models

import games.models.challenges


class Migration(migrations.Migration):
    dependencies = [
        ("fair_play", "0002_one_review_for_every_game"),
        ("events", "0002_podiums_and_screening"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="attempt",
            name="signs",
        ),
        migrations.RemoveField(
            model_name="attempt",
            name="verdict",
        ),
        migrations.AlterField(
            model_name="round",
            name="variant",
            field=models.CharField(choices=games.models.challenges.variant_choices, max_length=20),
        ),
    ]
