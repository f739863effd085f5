from contextlib import suppress
from io import BytesIO
from typing import Any

from django.db import migrations

from accounts.community import logos
from core.errors import Refusal


def remake_icons(apps: Any, editor: Any) -> None:
    """The largest icon is the logo itself, with a transparent border."""
    alias, image = editor.connection.alias, apps.get_model("community", "LogoImage")
    if largest := image.objects.using(alias).filter(pk="icon-512").first():
        # One that was reduced to nothing stays as it is.
        with suppress(Refusal):
            icons = logos.icons_from(BytesIO(largest.png))
            for name, png in icons.items():
                image(name, png).save(using=alias)
            sites = apps.get_model("community", "Site").objects.using(alias)
            sites.update(logo_digest=logos.digest_of(icons))


class Migration(migrations.Migration):
    dependencies = [("community", "0004_post_error_codes")]
    operations = [migrations.RunPython(remake_icons)]
