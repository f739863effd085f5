from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("core", "0001_jobs")]

    operations = [
        migrations.CreateModel(
            name="Release",
            fields=[
                ("version", models.CharField(max_length=40, primary_key=True, serialize=False)),
            ],
        ),
    ]
