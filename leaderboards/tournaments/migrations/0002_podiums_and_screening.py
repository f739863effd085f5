from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("events", "0001_initial")]
    operations = [
        migrations.AddField("attempt", "is_screened", models.BooleanField(default=False)),
        migrations.AddField("tournament", "has_podium", models.BooleanField(default=False)),
    ]
