import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0009_recover_final_points"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="season",
            name="is_being_rewritten",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="standing",
            name="player",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="standing",
            name="season",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="leaderboards.season",
            ),
        ),
        migrations.CreateModel(
            name="FormerStanding",
            fields=[
                ("rank", models.PositiveIntegerField()),
                ("points", models.PositiveIntegerField()),
                ("played", models.PositiveIntegerField()),
                ("wins", models.PositiveIntegerField()),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player",
                        "season",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="leaderboards.season",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["season", "rank", "player"], name="former_season_order")
                ],
            },
        ),
    ]
