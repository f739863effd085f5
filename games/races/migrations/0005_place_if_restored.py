from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0004_leave_review_to_the_referee")]

    operations = [
        migrations.AddField(
            model_name="racer",
            name="place_if_restored",
            field=models.PositiveSmallIntegerField(null=True),
        ),
    ]
