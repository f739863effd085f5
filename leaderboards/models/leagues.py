import uuid

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from core.validators import is_one_line
from games.races.models import Race
from leaderboards.models.seasons import Season

LONGEST_NAME = 40


def validate_name(name: str) -> None:
    if not is_one_line(name):
        raise ValidationError(_("A league's name is one line, with something to see in it."))


class League(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=LONGEST_NAME, validators=[validate_name])
    # Null once its last member has left. It is then kept only for the titles that were won in it.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="owned_leagues"
    )
    # The secret in the invitation link, or null while it is revoked.
    invitation = models.CharField(max_length=32, unique=True, null=True, blank=True)
    # The room that a member last opened for the league.
    race = models.ForeignKey(Race, models.SET_NULL, null=True, editable=False, related_name="+")

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.player} in {self.league}"


class LeagueWeek(models.Model):
    """Who contested a league's week. It is written once, so that later leaving moves no title."""

    league = models.ForeignKey(League, models.CASCADE, related_name="weeks", db_index=False)
    season = models.ForeignKey(Season, models.CASCADE, related_name="league_weeks")
    player_ids = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "season"], name="contested_once")]

    def __str__(self) -> str:
        return f"{self.league}: {self.season}"


class Championship(models.Model):
    """A member who had a league's most points in a finished week. Ties share it."""

    league = models.ForeignKey(League, models.CASCADE, related_name="championships", db_index=False)
    season = models.ForeignKey(Season, models.CASCADE, related_name="championships")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="championships"
    )
    points = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "season", "player"], name="crowned_once")
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.league}"
