from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("community", "0002_posts")]
    operations = [
        migrations.AddField("post", "error_detail", models.TextField(blank=True, default="")),
    ]
