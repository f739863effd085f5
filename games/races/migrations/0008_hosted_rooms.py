import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0007_stepped_out"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="race",
            name="kind",
            field=models.CharField(
                choices=[
                    ("room", "Room"),
                    ("quick", "Quick race"),
                    ("challenge", "Challenge"),
                    ("recording", "Against a recording"),
                    ("final", "Tournament final"),
                    ("hosted", "Heat in a hosted room"),
                ],
                max_length=9,
            ),
        ),
        migrations.CreateModel(
            name="HostedRoom",
            fields=[
                ("id", models.UUIDField(editable=False, primary_key=True, serialize=False)),
                ("code", models.CharField(max_length=8, null=True, unique=True)),
                ("opened_at", models.DateTimeField()),
                ("closes_at", models.DateTimeField()),
                ("is_locked", models.BooleanField(default=False)),
                ("made_up_names", models.BooleanField(default=False)),
                ("teams", models.JSONField(default=list)),
                ("picks_teams", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted_rooms",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("alias", models.PositiveSmallIntegerField()),
                ("nickname", models.CharField(blank=True, max_length=24)),
                ("team", models.PositiveSmallIntegerField(null=True)),
                ("joined_at", models.DateTimeField()),
                ("is_removed", models.BooleanField(default=False)),
                ("kept_results", models.JSONField(default=dict)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="room_places",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="races.hostedroom",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="hostedroom",
            index=models.Index(
                condition=models.Q(("code__isnull", False)),
                fields=["closes_at"],
                name="recent_rooms",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("room", "player"), name="in_a_room_once"),
        ),
    ]
