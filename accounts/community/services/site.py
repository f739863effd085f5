"""Changing the site's settings. An actor of None is the `tens site` command."""

from typing import IO, Any

from django.db import transaction

from accounts import signals
from accounts.community import audit_actions, logos, selectors
from accounts.community.models import LogoImage, Site
from accounts.models import Player
from accounts.services import audit


@transaction.atomic
def change(actor: Player | None, **fields: Any) -> Site:
    """Setting what is already so changes nothing."""
    site, _ = Site.objects.select_for_update().get_or_create(pk=1)
    changed = {name: value for name, value in fields.items() if getattr(site, name) != value}
    for name, value in changed.items():
        setattr(site, name, value)
    if changed:
        site.save(update_fields=changed)
        signals.site_changed.send(Site, site=site)
        what = "; ".join(f"{name}: {value}" for name, value in changed.items())
        audit.record(actor, audit_actions.CHANGED_SITE, changes=what)
    selectors.remember(site)
    return site


def set_logo(actor: Player, file: IO[bytes]) -> None:
    # Before the transaction, which on SQLite holds up every move.
    _store_logo(actor, logos.icons_from(file))


def remove_logo(actor: Player) -> None:
    _store_logo(actor, {})


@transaction.atomic
def _store_logo(actor: Player, icons: dict[str, bytes]) -> None:
    change(actor, logo_digest=logos.digest_of(icons))
    LogoImage.objects.all().delete()
    LogoImage.objects.bulk_create(LogoImage(name, png) for name, png in icons.items())
