from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_audit_codes")]
    operations = [
        migrations.AddField(
            "player",
            "wanted_name",
            models.CharField(blank=True, db_default="", default="", max_length=24),
        ),
        migrations.AddIndex(
            "player",
            models.Index(
                fields=["wanted_name"], condition=~models.Q(wanted_name=""), name="applicants"
            ),
        ),
    ]
