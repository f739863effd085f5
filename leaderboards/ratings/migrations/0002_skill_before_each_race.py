from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="ratingchange",
            name="mu",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="outcomes",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="sigma",
            field=models.FloatField(null=True),
        ),
        migrations.AlterField(
            model_name="ratingchange",
            name="rank",
            field=models.PositiveSmallIntegerField(null=True),
        ),
    ]
