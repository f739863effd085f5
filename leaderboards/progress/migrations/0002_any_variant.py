from django.db import migrations, models

import games.models.challenges


class Migration(migrations.Migration):
    dependencies = [
        ("progress", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="drill",
            name="variant",
            field=models.CharField(choices=games.models.challenges.variant_choices, max_length=20),
        ),
    ]
