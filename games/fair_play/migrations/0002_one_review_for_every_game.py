"""Gathers the signs, reports and verdicts that dailies, races and rounds each kept by themselves."""

from collections.abc import Callable
from typing import Any

from django.db import migrations
from django.db.models import Q

# A daily's signs were stored as these sentences.
SIGNS = {
    "too_fast": "It averages under 250 ms a move.",
    "even_rhythm": "Its rhythm is machine-even.",
    "early_moves": "Moves came before their cards could be seen.",
    "same_browser": "This browser had already begun this daily as someone else.",
    "timer_paced": "Over their latest wins, hard moves took no longer than easy ones.",
}
DECIDED = ("approved", "disqualified")
Rows = Callable[[str], Any]


def gather(apps: Any, editor: Any) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(editor.connection.alias)

    _from_dailies(rows)
    _from_races(rows)
    _from_rounds(rows)
    _bar_disqualified_entrants(rows)
    _mend_podiums(rows)
    _move_notices(rows)
    _move_permissions(rows)


def _open_file(rows: Rows, old: Any, signs: list[str], is_waiting: bool, subject: str) -> Any:
    """The history is what the audit log has under that subject."""
    game = old.session
    rows("games.GameSession").filter(pk=game.pk).update(verdict=old.verdict)
    review = rows("fair_play.Review").create(
        session=game,
        signs=signs,
        is_waiting=is_waiting,
        opened_at=game.finished_at or game.started_at,
    )
    for report in old.reports.order_by("pk") if hasattr(old, "reports") else ():
        review.reports.create(reporter_id=report.reporter_id, reason=report.reason, at=report.at)
    logged = rows("accounts.AuditRecord").filter(
        player=game.player_id, subject=subject, action__in=DECIDED
    )
    was = "held" if "too_fast" in signs else "none"
    history = list(logged.order_by("pk").values_list("action", "actor", "reason", "at"))
    if old.verdict in DECIDED and not (history and history[-1][0] == old.verdict):
        history.append((old.verdict, None, "", review.opened_at))
    for verdict, judge, reason, at in history:
        by_moderator = game.occasion_code != "round"
        review.decisions.create(
            judge_id=judge,
            by_moderator=by_moderator,
            was=was,
            verdict=verdict,
            reason=reason,
            at=at,
        )
        was = verdict
    return review


def _from_dailies(rows: Rows) -> None:
    noted = ~Q(verdict="none") | ~Q(signs="") | Q(needs_review=True) | Q(reports__isnull=False)
    for entry in (
        rows("leaderboards.Entry").filter(noted).distinct().select_related("session", "challenge")
    ):
        signs = [code for code, sentence in SIGNS.items() if sentence in entry.signs]
        subject = f"Result in {entry.challenge.get_variant_display()}, {entry.challenge.date}"
        _open_file(rows, entry, signs, entry.needs_review, subject)


def _from_races(rows: Rows) -> None:
    seats = rows("races.Racer").exclude(role="recording").exclude(session=None)
    finals = seats.filter(race__kind="final").values("session")
    rows("games.GameSession").filter(pk__in=finals).update(occasion_code="final")
    noted = ~Q(verdict="none") | ~Q(signs=[]) | Q(needs_review=True) | Q(reports__isnull=False)
    for seat in seats.filter(noted).distinct().select_related("session", "race"):
        subject = f"Game in {seat.race.get_variant_display()} race {str(seat.race_id)[:8]}"
        _open_file(rows, seat, seat.signs, seat.needs_review, subject)


def _from_rounds(rows: Rows) -> None:
    in_rounds = rows("games.GameSession").filter(occasion_code="round")
    in_rounds.filter(round_attempt=None).update(occasion_code="orphan")
    screened = rows("events.Attempt").filter(signs__isnull=False)
    screened.update(is_screened=True)
    for attempt in screened.filter(~Q(verdict="none") | ~Q(signs=[])).select_related(
        "session", "round__tournament"
    ):
        subject = f"{attempt.round.tournament.name}, Round {attempt.round.number}"
        is_waiting = bool(attempt.signs) and attempt.verdict != "approved"
        _open_file(rows, attempt, attempt.signs, is_waiting, subject)


def _bar_disqualified_entrants(rows: Rows) -> None:
    """Their games had no verdict, so a final's own page still counted them."""
    for entrant in rows("events.Entrant").filter(is_disqualified=True).select_related("tournament"):
        final = entrant.tournament.final_id
        logged = rows("accounts.AuditRecord").filter(
            player=entrant.player_id, action="disqualified_entrant", subject=entrant.tournament.name
        )
        decided = logged.order_by("pk").values("at", "reason", "actor").last()
        decided = decided or {"at": entrant.entered_at, "reason": "", "actor": None}
        deals = [final, *entrant.tournament.rounds.values_list("pk", flat=True)]
        games = rows("games.GameSession").filter(player=entrant.player_id, deal_id__in=deals)
        for game in games.exclude(verdict="disqualified"):
            review = rows("fair_play.Review").update_or_create({"is_waiting": False}, session=game)[
                0
            ]
            review.decisions.create(
                judge_id=decided["actor"],
                by_moderator=False,
                is_blanket=True,
                was=game.verdict,
                verdict="disqualified",
                reason=decided["reason"],
                at=decided["at"],
            )
        games.update(verdict="disqualified")
        _place_again(list(rows("races.Racer").filter(race=final, place__isnull=False)))


def _place_again(seats: list[Any]) -> None:
    keys = {seat: (seat.session.verdict == "disqualified", seat.place) for seat in seats}
    if any(is_out for is_out, _ in keys.values()):
        for seat, own in keys.items():
            seat.place = 1 + sum(other < own for other in keys.values())
            seat.save(update_fields=["place"])


def _mend_podiums(rows: Rows) -> None:
    """A finalist whose game a moderator had disqualified kept the podium's badge."""
    with_podium = rows("events.Tournament").filter(entrants__is_on_podium=True)
    rows("events.Tournament").filter(pk__in=with_podium.values("pk")).update(has_podium=True)
    for tournament in with_podium.exclude(final=None).distinct():
        out = rows("races.Racer").filter(race=tournament.final_id, session__verdict="disqualified")
        placed = tournament.entrants.exclude(place=None)
        if placed.filter(player__in=out.values("player")).update(is_on_podium=False):
            left = placed.exclude(player__in=out.values("player"))
            third = max(sorted(left.values_list("place", flat=True))[:3], default=0)
            scorers = left.filter(place__lte=third, attempts__points__gt=0)
            placed.filter(pk__in=scorers.values("pk")).update(is_on_podium=True)


def _move_notices(rows: Rows) -> None:
    for notice in rows("accounts.Notice").filter(code__in=["race_disqualified", "race_restored"]):
        game = (
            rows("games.GameSession")
            .filter(player=notice.player_id, deal_id=notice.data["race"])
            .first()
        )
        if game is None:
            notice.delete()
            continue
        notice.code, notice.data = notice.code.removeprefix("race_"), {"game": str(game.pk)}
        notice.save()


def _move_permissions(rows: Rows) -> None:
    """Whoever could judge a daily or a race can judge any game."""
    kind = rows("contenttypes.ContentType").get_or_create(app_label="fair_play", model="review")[0]
    judge = rows("auth.Permission").get_or_create(
        {"name": "Can watch, disqualify and restore any game"},
        content_type=kind,
        codename="judge_game",
    )[0]
    for old in rows("auth.Permission").filter(codename__in=["moderate_entry", "moderate_race"]):
        judge.group_set.add(*old.group_set.all())
        judge.user_set.add(*old.user_set.all())
    rows("auth.Permission").filter(codename="moderate_entry").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_audit_codes"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("events", "0002_podiums_and_screening"),
        ("fair_play", "0001_initial"),
        ("leaderboards", "0006_vacancies"),
        ("races", "0003_finals"),
    ]
    operations = [migrations.RunPython(gather)]
