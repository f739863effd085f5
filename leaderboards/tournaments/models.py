import uuid
from datetime import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.engine.seeds import commitment_to
from games.engine.variants import VARIANTS, Variant
from games.models import GameSession, variant_choices
from games.races.models import Race
from leaderboards.models import League

ROUND = "round"
MOST_ROUNDS = 14
# The standings are worked out after each result, from every attempt.
MOST_ENTRANTS = 500


class TieBreak(models.TextChoices):
    TIME = "time", _("Most wins, then the lowest total time")
    BEST_ROUND = "best_round", _("The most points in one round")
    LAST_ROUND = "last_round", _("The most points in the last round")


class Tournament(models.Model):
    """Whatever changes one, other than a move, locks this row first."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=60)
    # Null if everyone may enter.
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="tournaments")
    prize = models.CharField(max_length=200, blank=True)
    rounds_counted = models.PositiveSmallIntegerField()
    tie_break = models.CharField(max_length=10, choices=TieBreak)
    # How many meet in the live final, or 0 for none.
    finalists = models.PositiveSmallIntegerField(default=0)
    final = models.OneToOneField(Race, models.SET_NULL, null=True, related_name="tournament")
    # Their names, if it has teams. Entrants pick theirs, or else are dealt into the smallest.
    teams = models.JSONField(default=list, db_default=[])
    picks_teams = models.BooleanField(default=False, db_default=False)
    # Each team's in each round. Stored on confirming, so that an erasure changes none.
    team_scores = models.JSONField(default=list, db_default=[])
    # By entrant, of those erased since: their teams.Game or null in each round, for a rescoring.
    erased_games = models.JSONField(default=dict, db_default={})

    made_at = models.DateTimeField()
    starts_at = models.DateTimeField("start")
    confirmed_at = models.DateTimeField("confirmed", null=True)
    cancelled_at = models.DateTimeField("cancelled", null=True)
    # Whether two or more had a place when it was confirmed. If not, it gives no badge.
    has_podium = models.BooleanField(default=False)

    class Meta:
        permissions = [("run_tournament", "Can make, judge and confirm any tournament")]
        # Serves the list, and the search for news to post.
        indexes = [
            models.Index(fields=["starts_at"], name="tournaments_by_start"),
            models.Index(fields=["confirmed_at"], name="tournaments_by_end"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_over(self) -> bool:
        return bool(self.confirmed_at or self.cancelled_at)


class Round(models.Model):
    """One deal. A round that is replaced stays, void, beside a new one of the same number."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    variant = models.CharField(max_length=20, choices=variant_choices)
    # Secret until settled_at is set: read public_seed for anything that leaves the server.
    seed = models.CharField(max_length=64)
    opens_at = models.DateTimeField()
    # No attempt begins from then on.
    closes_at = models.DateTimeField()
    void_reason = models.CharField(max_length=300, blank=True)
    # When it had closed, and its last game was over and screened.
    settled_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "number"], condition=Q(void_reason=""), name="one_live_round"
            )
        ]
        # Serves the job, and the home page's search for an open round.
        indexes = [
            models.Index(fields=["opens_at"], condition=Q(settled_at=None), name="unsettled_rounds")
        ]

    def __str__(self) -> str:
        # Translators: one deal of a tournament.
        return _("Round %(number)s") % {"number": self.number}

    @property
    def label(self) -> str:
        return f"{self.tournament}, #{self.number}"

    @property
    def name_in_commitment(self) -> str:
        return str(self.id)

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def commitment(self) -> str:
        return commitment_to(self.name_in_commitment, self.variant, self.seed)

    @property
    def public_seed(self) -> str | None:
        return self.seed if self.settled_at else None

    def state(self, now: datetime) -> str:
        if self.void_reason:
            return "void"
        if self.settled_at or now >= self.closes_at:
            return "closed"
        return "open" if now >= self.opens_at else "coming"


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, "entrants", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "tournament_entries")
    entered_at = models.DateTimeField()
    # Its place in the tournament's list of teams.
    team = models.PositiveSmallIntegerField(null=True)
    is_disqualified = models.BooleanField(default=False)
    # As it was confirmed. A later verdict moves places from there, and a ban or an erasure none.
    place = models.PositiveSmallIntegerField(null=True)
    is_on_podium = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="entered_once")
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.tournament}"


class Attempt(models.Model):
    """An entrant's one game in a round."""

    round = models.ForeignKey(Round, models.CASCADE, "attempts", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, "attempts")
    session = models.OneToOneField(GameSession, models.CASCADE, related_name="round_attempt")
    is_screened = models.BooleanField(default=False)
    # Stored on confirming. For a game that did not count then, what it gets if it comes to.
    points = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "entrant"], name="one_try_a_round")]

    def __str__(self) -> str:
        return f"{self.entrant}, {self.round}"


class Sighting(models.Model):
    """An organiser was shown cards of a round that others could still play."""

    round = models.ForeignKey(Round, models.CASCADE, "sightings", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "round_sightings")
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "player"], name="one_sighting")]

    def __str__(self) -> str:
        return f"{self.player} saw {self.round}"
