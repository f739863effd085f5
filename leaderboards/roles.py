"""The built-in staff groups. Each migration restores any permission that they lack."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

EDITORS, MODERATORS = "Challenge editors", "Moderators"
ORGANISERS = "Organisers"
SHARED = ("view_challenge", "view_tally", "view_season", "view_auditrecord", "recompute_tables")
ROLES = {
    EDITORS: (*SHARED, "edit_challenge", "view_dailyswitch"),
    MODERATORS: (
        *(*SHARED, "view_entry", "judge_game", "view_player", "moderate_player"),
        *("view_race", "moderate_race", "run_tournament"),
    ),
    ORGANISERS: (
        *("view_auditrecord", "view_player", "manage_members", "run_tournament"),
        *("view_site", "change_site", "view_dayfigures", "add_passwordlink"),
        *(f"{verb}_invitation" for verb in ("view", "add", "change")),
        *(f"{verb}_destination" for verb in ("view", "add", "change", "delete")),
    ),
}


def ensure_groups(using: str, **kwargs: Any) -> None:
    # These have yet to be given their permissions, since their turn comes after this app's.
    for label in ("leaderboards", "events", "figures"):
        create_permissions(apps.get_app_config(label), verbosity=0, using=using)
    for name, codenames in ROLES.items():
        group, _ = Group.objects.using(using).get_or_create(name=name)
        group.permissions.add(*Permission.objects.using(using).filter(codename__in=codenames))
