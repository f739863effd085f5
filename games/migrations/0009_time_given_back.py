from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0008_one_deal_id")]

    operations = [
        *(
            migrations.AddField(model, name, models.IntegerField(db_default=0, default=0))
            for model, name in [
                ("gamesession", "given_back_ms"),
                ("gamesession", "last_wait_ms"),
                ("gamesession", "revocable_ms"),
                ("action", "given_back_ms"),
            ]
        ),
        migrations.AddField(
            "action", "made_in_wait", models.BooleanField(db_default=False, default=False)
        ),
    ]
