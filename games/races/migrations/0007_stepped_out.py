from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0006_mend_places")]

    operations = [
        migrations.AddField("racer", "stepped_out", models.BooleanField(default=False)),
    ]
