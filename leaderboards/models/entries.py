import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext as _

from games.models import Challenge, GameSession, Verdict
from leaderboards import ordering


class Entry(models.Model):
    """The result of a player's attempt at a challenge."""

    session = models.OneToOneField(GameSession, models.CASCADE, related_name="entry")
    challenge = models.ForeignKey(Challenge, models.PROTECT, related_name="entries", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="entries")
    won = models.BooleanField()
    cleared = models.PositiveSmallIntegerField()
    score_ms = models.PositiveBigIntegerField()
    sort_key = models.GeneratedField(
        expression=ordering.sort_key(), output_field=models.BigIntegerField(), db_persist=True
    )
    # Played by a guest who had not signed up by the time the day was settled.
    as_guest = models.BooleanField()
    # Finished by a member of staff who had seen or chosen the deal.
    saw_deal = models.BooleanField(db_default=False)
    # A guest's attempt at a daily that the account they logged in to had also begun. It is never
    # listed, and is kept so that its link goes on working.
    superseded = models.BooleanField(db_default=False)
    # Whether it is on the leaderboard. services/entries.py works this out from the fields above,
    # the game's verdict and bans, and stores it so that one index serves every leaderboard.
    listed = models.BooleanField()
    # While a ban or a verdict keeps it off a settled day: the points that it comes back with, once
    # that day's points are final.
    kept_points = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        verbose_name = "result"
        constraints = [
            models.UniqueConstraint(
                fields=["challenge", "player"],
                condition=Q(superseded=False),
                name="one_entry_a_challenge",
            ),
            models.CheckConstraint(
                condition=Q(superseded=False) | Q(listed=False), name="superseded_is_unlisted"
            ),
        ]
        indexes = [
            # Serves a page of the board, and the count of entries ahead of one.
            models.Index(
                fields=["challenge", "sort_key", "id"], condition=Q(listed=True), name="board_order"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.challenge}"

    @property
    def notice(self) -> str:
        """Why it is unranked. Empty if it is ranked, or only lacks an account."""
        if self.listed:
            return ""
        if self.session.verdict == Verdict.DISQUALIFIED:
            return _("A moderator has disqualified this result.")
        if self.superseded:
            return _(
                "This was played as a guest. The account had already begun this daily, and only"
                " one attempt counts, so it is unranked."
            )
        if self.session.verdict == Verdict.HELD:
            return self._held_notice()
        return _("You had seen this deal as staff, so it is unranked.") if self.saw_deal else ""

    def _held_notice(self) -> str:
        # Moderators are not shown a guest's result, since no verdict could rank it.
        if not self.as_guest:
            return _("This was unusually fast, so it is held until a moderator has looked at it.")
        if self.challenge.settled_at:
            return _("This was unusually fast, so only you can see it.")
        return _(
            "This was unusually fast, so only you can see it. Sign up today to have it checked."
        )


class FinalRank(models.Model):
    """Where a listed entry stood when its day was settled.

    A table of its own, since inserting a day's ranks is several times as fast as updating entries.
    """

    # Derived rows are rewritten whole, and checking a foreign key for each would double the time.
    entry = models.OneToOneField(
        Entry, models.CASCADE, primary_key=True, related_name="final", db_constraint=False
    )
    # As the day was ranked. The selectors close it up over any Vacancy since.
    rank = models.PositiveIntegerField()
    points = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"Rank {self.rank}"


class Tally(models.Model):
    """The state of a challenge's board. Whatever changes the board locks this row first.

    Within an edition entries are only added, so a Redis index of the right size is complete. Any
    other change begins a new edition, which makes the index, final ranks and seasons out of date.
    """

    challenge = models.OneToOneField(
        Challenge, models.CASCADE, primary_key=True, related_name="tally"
    )
    count = models.PositiveIntegerField("players on the board", default=0)
    edition = models.UUIDField(default=uuid.uuid4)
    # The editions that the final ranks, and then the seasons, were made from.
    ranked_edition = models.UUIDField(null=True)
    counted_edition = models.UUIDField(null=True)

    class Meta:
        verbose_name = "day"
        permissions = [("recompute_tables", "Can recompute days and seasons")]

    def __str__(self) -> str:
        return str(self.challenge)


class PaceCheck(models.Model):
    """Says that a result has been looked at for the sign of a timer."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="pace_check")

    def __str__(self) -> str:
        return f"Check of {self.entry_id}"
