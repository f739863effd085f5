from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0008_hosted_rooms")]

    operations = [
        migrations.AddField(
            model_name="member", name="holds_place", field=models.BooleanField(default=False)
        ),
    ]
