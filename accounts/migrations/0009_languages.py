from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_password_links")]
    operations = [
        migrations.AddField(
            "player", name, models.CharField(blank=True, db_default="", default="", max_length=10)
        )
        for name in ("language", "seen_language")
    ]
