from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_name_each_occasion"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveField(
            model_name="gamesession",
            name="round_id",
        ),
        migrations.AddConstraint(
            model_name="gamesession",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("occasion_code", "daily"), ("challenge", None), _connector="XOR"
                ),
                name="daily_has_a_challenge",
            ),
        ),
    ]
