from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("reminders", "0002_browsers")]
    operations = [
        migrations.AddField(
            "subscription",
            "language",
            models.CharField(blank=True, db_default="", default="", max_length=10),
        )
    ]
