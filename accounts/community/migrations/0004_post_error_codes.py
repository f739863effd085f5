from typing import Any

from django.db import migrations
from django.db.models import F


def store_codes(apps: Any, editor: Any) -> None:
    posts = apps.get_model("community", "Post").objects.using(editor.connection.alias)
    posts.exclude(error="The service did not take it.").update(error_detail=F("error"))
    posts.exclude(error="").update(error="refused")


class Migration(migrations.Migration):
    dependencies = [("community", "0003_post_error_detail")]
    operations = [migrations.RunPython(store_codes)]
