from django.db import migrations

from core.migrating import AdoptModel


class Migration(migrations.Migration):
    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("leaderboards", "0006_vacancies"),
    ]
    operations = [AdoptModel("leaderboards", "Rating"), AdoptModel("leaderboards", "RatingChange")]
