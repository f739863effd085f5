from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("community", "0005_legible_logos")]
    operations = [
        migrations.AddField(
            "site", "language", models.CharField(db_default="en", default="en", max_length=10)
        )
    ]
