from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("reminders", "0001_initial")]
    operations = [
        migrations.AddField(
            "subscription", "browser", models.CharField(blank=True, default="", max_length=64)
        ),
    ]
