"""Reports, verdicts, recomputing and exports."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Notice, Player
from accounts.services import audit
from core.errors import Refusal
from games.fair_play.audit_actions import APPROVED, DISQUALIFIED
from games.models import Challenge
from games.services import editing, verdicts
from leaderboards import audit_actions, signals
from leaderboards.errors import AccountNeeded
from leaderboards.models import Entry, Report, Season, Tally, Verdict
from leaderboards.periods import Period
from leaderboards.services.entries import lock_tally, new_edition, relist


@transaction.atomic
def report(reporter: Player | None, entry: Entry, reason: str) -> None:
    if reporter is None:
        raise AccountNeeded(_("Only players can report a result: play a game, or log in."))
    if not entry.listed or entry.player == reporter:
        raise Refusal(_("Only another player's result on a board can be reported."))
    if Report.objects.get_or_create(entry=entry, reporter=reporter, defaults={"reason": reason})[1]:
        Entry.objects.filter(pk=entry.pk).update(needs_review=True)


def merge_reports(guest: Player, account: Player) -> None:
    guest.reports.filter(entry__reports__reporter=account).delete()
    guest.reports.update(reporter=account)


def look_at_game(actor: Player, entry: Entry, now: datetime) -> None:
    editing.look_at_deal(actor, entry.challenge, now)


@transaction.atomic
def decide(actor: Player, entry: Entry, reason: str, *, verdict: Verdict) -> None:
    if entry.player == actor and not actor.is_superuser:
        raise Refusal(_("You cannot judge your own result."))
    lock_tally(entry.challenge_id)
    decided = Entry.objects.filter(pk=entry.pk)
    before = decided.exclude(verdict=verdict, needs_review=False).first()
    if before is None:
        return
    decided.update(verdict=verdict, needs_review=False)
    relist(decided)
    signals.result_judged.send(Entry, entry=before)
    audit.record(
        actor,
        APPROVED if verdict == Verdict.APPROVED else DISQUALIFIED,
        f"Result in {entry.challenge}",
        reason,
        before.player,
    )
    codes = Notice.Code.DISQUALIFIED, Notice.Code.RESTORED
    game, day = str(before.session_id), before.challenge.date.isoformat()
    verdicts.tell_player(before.player, before.verdict, verdict, codes, game=game, day=day)


@transaction.atomic
def recompute_day(actor: Player, tally: Tally, reason: str) -> None:
    new_edition(lock_tally(tally.pk))
    audit.record_once(actor, audit_actions.RECOMPUTED_DAY, tally.challenge, reason)


@transaction.atomic
def recompute_season(actor: Player, season: Season, reason: str) -> None:
    days = {
        "challenge__date__gte": season.start,
        "challenge__date__lt": Period(season.period).next_start(season.start),
    }
    tallies = Tally.objects.filter(challenge__variant=season.variant, **days)
    # Locks these rows, so the second of two requests at once sees the first's audit record.
    tallies.update(counted_edition=None)
    name = f"{season.get_variant_display()}, {season.start}"
    audit.record_once(actor, audit_actions.RECOMPUTED_SEASON, name, reason, period=season.period)


def record_export(actor: Player, challenge: Challenge) -> None:
    audit.record_once(actor, audit_actions.EXPORTED_CSV, challenge)
