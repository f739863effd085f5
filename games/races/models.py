import uuid
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.engine.seeds import commitment_to
from games.engine.variants import VARIANTS, Variant
from games.models import GameSession, Occasion, variant_choices

MOST_RACERS = 10
MOST_IN_A_CHALLENGE = 20
MOST_IN_A_HOSTED_ROOM = 200
MOST_HEATS = 10
COUNTDOWN = timedelta(seconds=5)
# A racer's clock starts when their cards are handed over, but no later than this after the start.
LATEST_CLOCK_START = timedelta(seconds=1)
# How long after the start a racer may still come for their cards.
LATE_START = timedelta(seconds=30)
LOBBY_LIFETIME = timedelta(hours=2)
CHALLENGE_LIFETIME = timedelta(days=7)
TIME_LIMIT = Occasion.time_limit
HEAT_TIME_LIMIT = timedelta(minutes=3)


class Kind(models.TextChoices):
    ROOM = "room", _("Room")
    QUICK = "quick", _("Quick race")
    # Translators: a noun. A race that each player plays in their own time.
    CHALLENGE = "challenge", _("Challenge")
    RECORDING = "recording", _("Against a recording")
    FINAL = "final", _("Tournament final")
    HOSTED = "hosted", _("Heat in a hosted room")


class Race(models.Model):
    """One deal for several players. standings.py works out its phase from these times."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # A race and its rematches share a room, and are numbered from 1. So are a HostedRoom's heats.
    room = models.UUIDField(default=uuid.uuid4, editable=False)
    number = models.PositiveIntegerField(default=1)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=9, choices=Kind)
    variant = models.CharField(max_length=20, choices=variant_choices)
    seed = models.CharField(max_length=64)
    rated = models.BooleanField(default=False)
    # Against a recording whose own deal is still secret, or is known to the racer.
    other_deal = models.BooleanField(default=False)

    opened_at = models.DateTimeField("opened")
    # Null until Start. In a challenge, when the first racer began.
    starts_at = models.DateTimeField("start", null=True)
    # No cards are handed out from then on. For a lobby, that is when it expires.
    closes_at = models.DateTimeField()
    cancelled_at = models.DateTimeField("cancelled", null=True)
    # When the order was known, which may be before the last racer has finished.
    decided_at = models.DateTimeField(null=True)
    # When everything was stored. From then on, no job looks at the race.
    settled_at = models.DateTimeField(null=True)
    # How many took cards. Stored, since a racer may later be deleted.
    field_size = models.PositiveSmallIntegerField("racers", default=0)
    # Goes up with every change but a move, which the racer's own session counts.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        permissions = [("moderate_race", "Can cancel races")]
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_next_race"),
            models.UniqueConstraint(
                fields=["variant"],
                condition=Q(kind="quick", starts_at=None, settled_at=None, cancelled_at=None),
                name="one_quick_lobby",
            ),
        ]
        indexes = [
            # Serves the job that tends races, and the search for a quick race.
            models.Index(
                fields=["kind", "closes_at"], condition=Q(settled_at=None), name="open_races"
            ),
            # Serves the deleting of rooms in which nobody raced.
            models.Index(fields=["closes_at"], condition=Q(starts_at=None), name="unraced_rooms"),
            # Serves the admin's list.
            models.Index(fields=["opened_at"], name="races_by_age"),
        ]

    def __str__(self) -> str:
        return f"{self.rules.english_name} race {str(self.id)[:8]}"

    @property
    def label(self) -> str:
        """The same in every language."""
        return f"{self.rules.english_name}, {str(self.id)[:8]}"

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def name_in_commitment(self) -> str:
        return str(self.id)

    @property
    def occasion_code(self) -> str:
        """Whoever holds a final declares its occasion."""
        return {"final": "final", "hosted": "heat"}.get(self.kind, "race")

    @property
    def time_limit(self) -> timedelta:
        return HEAT_TIME_LIMIT if self.kind == Kind.HOSTED else TIME_LIMIT

    @property
    def is_live(self) -> bool:
        return self.kind != Kind.CHALLENGE

    @property
    def capacity(self) -> int:
        if self.kind == Kind.HOSTED:
            return MOST_IN_A_HOSTED_ROOM
        return MOST_RACERS if self.is_live else MOST_IN_A_CHALLENGE

    @property
    def commitment(self) -> str:
        return commitment_to(self.name_in_commitment, self.variant, self.seed)


class Role(models.TextChoices):
    RACING = "racing"
    # Someone's finished game from elsewhere, played back as a rival.
    RECORDING = "recording"
    # Turned out by the host, and kept out of the room's rematches too.
    REMOVED = "removed"
    # A guest's game in a race that the account they logged in to had also played.
    SUPERSEDED = "superseded"


# A game that is being played, or has finished and has yet to be looked at.
UNSCREENED = Q(role=Role.RACING, session__isnull=False, pace__isnull=True)


class Racer(models.Model):
    """A player's seat in a race."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="racers")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seats")
    role = models.CharField(max_length=10, choices=Role, default=Role.RACING)
    # Their name here while they are a guest: see aliases.py.
    alias = models.CharField(max_length=24)
    # When they first came into the room. Whoever came first is the host.
    joined_at = models.DateTimeField()
    seen_at = models.DateTimeField()
    # Their page closed before they had cards, and has not been opened again.
    stepped_out = models.BooleanField(default=False)
    # Null until their cards are handed over.
    session = models.ForeignKey(GameSession, models.CASCADE, null=True, related_name="seats")
    # Whether they had an account then, so that signing up after a win does not rate it.
    had_account = models.BooleanField(default=False)

    # The rest is filled in after the game, by services/settling.py.
    # Pairs of milliseconds on the score's clock and cards cleared. Null until it is screened.
    pace = models.JSONField(null=True)
    place = models.PositiveSmallIntegerField(null=True)
    # Only while the game is left out of the others' places: see places.py.
    place_if_restored = models.PositiveSmallIntegerField(null=True)
    # The most cards by which they were ever behind a rival.
    trailed_by = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["race", "player"], condition=Q(role="racing"), name="one_seat_a_player"
            )
        ]
        indexes = [
            # Serves a player's latest races.
            models.Index(fields=["player", "-id"], name="seats_by_age"),
            # Serves the job that tends races.
            models.Index(fields=["race"], condition=UNSCREENED, name="games_to_screen"),
        ]

    def __str__(self) -> str:
        return f"{self.name} in {self.race}"

    @property
    def name(self) -> str:
        return self.player.username or self.alias


class HostedRoom(models.Model):
    """A host, and the people whom they start heats for. room_table.py works out how it stands."""

    # Its heats' `room`, and the id of the first.
    id = models.UUIDField(primary_key=True, editable=False)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "hosted_rooms", null=True)
    # Null from a day after it has closed: see codes.py.
    code = models.CharField(max_length=8, null=True, unique=True)  # noqa: DJ001
    opened_at = models.DateTimeField()
    # Each heat puts it off, and the host can bring it forward.
    closes_at = models.DateTimeField()
    is_locked = models.BooleanField(default=False)
    made_up_names = models.BooleanField(default=False)
    # Their names, if it has teams. Members pick theirs, or else are dealt into the smallest.
    teams = models.JSONField(default=list)
    picks_teams = models.BooleanField(default=False)
    # Goes up with every change to it or its members.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            # Serves the jobs that post a room's winners and free its code.
            models.Index(fields=["closes_at"], condition=Q(code__isnull=False), name="recent_rooms")
        ]

    def __str__(self) -> str:
        return f"Hosted room {str(self.id)[:8]}"


class Member(models.Model):
    """Someone in a hosted room. They get a seat in each heat that starts after they came."""

    room = models.ForeignKey(HostedRoom, models.CASCADE, "members", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "room_places", null=True)
    alias = models.CharField(max_length=24)
    # A guest's own choice, or the host's.
    nickname = models.CharField(max_length=24, blank=True)
    # Its place in the room's list of teams.
    team = models.PositiveSmallIntegerField(null=True)
    joined_at = models.DateTimeField()
    is_removed = models.BooleanField(default=False)
    # They were banned or removed only after the room had closed, so their games still count.
    holds_place = models.BooleanField(default=False)
    # Only once the row has lost its player. By heat: whether they won, cards cleared and score.
    kept_results = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="in_a_room_once")]

    def __str__(self) -> str:
        return f"{self.nickname or self.alias} in {self.room}"
