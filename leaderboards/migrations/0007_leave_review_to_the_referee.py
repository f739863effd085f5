from django.db import migrations, models

import games.models.challenges


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0001_initial"),
        ("fair_play", "0002_one_review_for_every_game"),
        ("leaderboards", "0006_vacancies"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="entry",
            options={"verbose_name": "result"},
        ),
        migrations.RemoveIndex(
            model_name="entry",
            name="review_queue",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="needs_review",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="signs",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="verdict",
        ),
        migrations.AlterField(
            model_name="season",
            name="variant",
            field=models.CharField(choices=games.models.challenges.variant_choices, max_length=20),
        ),
        migrations.DeleteModel(
            name="Report",
        ),
    ]
