from django.db import migrations

from core.migrating import AdoptModel


class Migration(migrations.Migration):
    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("community", "0001_initial"),
        ("outbox", "0002_post"),
    ]
    operations = [AdoptModel("outbox", "Post")]
