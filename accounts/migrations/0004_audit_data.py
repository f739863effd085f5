from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_membership")]
    operations = [migrations.AddField("auditrecord", "data", models.JSONField(default=dict))]
