"""Who is in a hosted room: coming in, names and teams, taking the cards, and going."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts import names
from accounts.models import Player
from accounts.selectors import available_name
from core.errors import Refusal
from games import teams
from games.models import GameSession, Status, Verdict
from games.races import aliases, errors
from games.races.models import MOST_IN_A_HOSTED_ROOM, HostedRoom, Member, Racer, Role
from games.races.room_table import Line, Person, names_of
from games.races.selectors import hosted
from games.races.services import hosting, seating
from games.races.services.hosting import as_host, locked_room, note_room_change
from games.races.services.locking import lock, note_change
from games.services import playing
from games.services.starting import Browser, start_game

# With those who were removed. There are made-up names for 992.
MOST_ROWS = 3 * MOST_IN_A_HOSTED_ROOM
NAME_TAKEN = _("Someone here has that name, or one too much like it. Choose another.")


def join(player: Player, room_id: UUID, now: datetime, name: str = "", team: str = "") -> None:
    """A latecomer plays from the next heat on. Joining again changes nothing."""
    with locked_room(room_id) as room:
        people = hosted.people_in(room_id)
        own = next((person for person in people if person.player_id == player.pk), None)
        if not player.is_active or (own and own.is_removed):
            raise errors.Removed(_("The host has removed you from this room."))
        if own:
            # They may have left, and so given up their seat in the heat that waits.
            if not hosting.lock_latest_heat(room).racers.filter(player=player).exists():
                _seat(room.members.get(pk=own.id), room, now)
            return
        hosting.require_open(room, now)
        if room.is_locked:
            raise errors.RoomLocked(_("The host has locked this room."))
        _require_space(people, is_new=True)
        takes_nickname = name.strip() and player.is_guest and not room.made_up_names
        member = room.members.create(
            player=player,
            alias=aliases.alias_for(player.pk, {person.alias for person in people}),
            nickname=_nickname(name, people) if takes_nickname else "",
            team=_team_for(room, people, team),
            joined_at=now,
        )
        _seat(member, room, now)


def _require_space(people: Sequence[Person], *, is_new: bool) -> None:
    present = sum(not person.is_removed for person in people)
    if present >= MOST_IN_A_HOSTED_ROOM or (is_new and len(people) >= MOST_ROWS):
        raise errors.RaceFull(
            ngettext_lazy(
                "This room is full: it holds %(most)d player.",
                "This room is full: it holds %(most)d players.",
                "most",
            ),
            most=MOST_IN_A_HOSTED_ROOM,
        )


def _nickname(typed: str, others: Sequence[Person], owner: Player | None = None) -> str:
    """By the rules for an account's name, so that nobody passes for an account or for staff."""
    try:
        name = available_name(typed, owner)
    except ValidationError as problem:
        refusal = errors.NameTaken if problem.message == names.TAKEN else errors.BadName
        raise refusal(problem.messages[0]) from None
    if any(names.alike(name, other.nickname) for other in others if other.nickname):
        raise errors.NameTaken(NAME_TAKEN)
    return name


def _team_for(room: HostedRoom, people: Sequence[Person], wanted: str) -> int | None:
    if wanted and room.teams and room.picks_teams:
        return teams.named(wanted, room.teams)
    return teams.smallest(room.teams, (person.team for person in people if person.is_shown))


def _seat(member: Member, room: HostedRoom, now: datetime) -> None:
    """In the latest heat, unless it has begun."""
    heat = hosting.lock_latest_heat(room)
    is_ahead = now < (heat.starts_at or heat.closes_at)
    if member.player_id and is_ahead and not (heat.cancelled_at or heat.settled_at):
        seat = Racer(race=heat, player_id=member.player_id, alias=member.alias)
        seat.joined_at = seat.seen_at = now
        Racer.objects.bulk_create([seat], ignore_conflicts=True)
    note_room_change(room)


def pick_team(player: Player | None, room_id: UUID, name: str) -> None:
    with locked_room(room_id) as room:
        member = room.members.filter(player=player, is_removed=False).first() if player else None
        if member is None:
            raise errors.NotInTheRace(_("You are not in this room."))
        if member.team == (team := teams.named(name, room.teams)):
            return
        if not room.picks_teams:
            raise Refusal(_("In this room, players are dealt into teams."))
        if _has_played(member):
            raise errors.TooLate(_("You cannot change teams once you have played."))
        room.members.filter(pk=member.pk).update(team=team)
        note_room_change(room)


def _seats_of(member: Member) -> QuerySet[Racer]:
    return Racer.objects.filter(race__room=member.room_id, player=member.player_id)


def _has_played(member: Member) -> bool:
    return _seats_of(member).filter(session__isnull=False).exists()


def take_cards(player: Player, heat_id: UUID, browser: Browser) -> GameSession | None:
    """Their game, if they have one by now.

    A whole room asks at once, so this reads only the caller's seat, and their clock starts only
    when their turn has come.
    """
    with transaction.atomic():
        heat = lock(heat_id)
        seats = heat.racers.filter(player=player, role=Role.RACING)
        seat, now = seats.values_list("pk", "session").first(), timezone.now()
        if seat is None or seat[1]:
            return seat and playing.read_own(player, seat[1])
        is_over = heat.cancelled_at or heat.settled_at
        if is_over or not (heat.starts_at and heat.starts_at <= now < heat.closes_at):
            return None
        session = start_game(player.pk, heat.occasion_code, heat, now, browser)
        Racer.objects.filter(pk=seat[0]).update(session=session, had_account=not player.is_guest)
        note_change(heat)
        return session


def leave(player: Player | None, room_id: UUID, now: datetime) -> None:
    """Whoever has played stays in the table, and their game ends where it stands."""
    with locked_room(room_id) as room:
        member = room.members.filter(player=player, is_removed=False).first() if player else None
        if member and now < room.closes_at:
            _unseat(member, room, now)
            if not _has_played(member):
                member.delete()


def _unseat(member: Member, room: HostedRoom, now: datetime) -> None:
    heat = hosting.lock_latest_heat(room)
    for seat in heat.racers.filter(player=member.player_id):
        if seat.session_id:
            playing.end_game(seat.session_id, now)
        else:
            seat.delete()
    note_room_change(room)


def remove(host: Player | None, room_id: UUID, name: str, now: datetime) -> None:
    """They leave the table too, and cannot come back unless the host lets them."""
    with as_host(host, room_id) as room:
        member = _named(name, room)
        # A closed room's table is final, so only their own row goes.
        counts = next(each for each in hosted.people_in(room_id) if each.id == member.pk).counts
        holds_place = counts and now >= room.closes_at
        room.members.filter(pk=member.pk).update(is_removed=True, holds_place=holds_place)
        _unseat(member, room, now)


def rename(host: Player | None, room_id: UUID, name: str, new_name: str) -> None:
    """With no new name, they get their made-up one."""
    with as_host(host, room_id) as room:
        _give_name(_named(name, room), new_name, room)


def admit(host: Player | None, room_id: UUID, name: str, new_name: str, now: datetime) -> None:
    """Lets someone who was removed in again, under another name, with the points that they had."""
    with as_host(host, room_id) as room:
        member = _named(name, room)
        if member.is_removed:
            if not member.holds_place:
                hosting.require_open(room, now)
            _require_space(hosted.people_in(room_id), is_new=False)
            member.is_removed = False
            _give_name(member, new_name, room)
            _seat(member, room, now)


def _named(name: str, room: HostedRoom) -> Member:
    people = hosted.people_in(room.id)
    lines = map(Line, people, names_of(people, room), [None] * len(people))
    return room.members.get(pk=seating.seat_named(name, lines).person.id)


def _give_name(member: Member, typed: str, room: HostedRoom) -> None:
    if not typed.strip():
        member.nickname = member.alias
    elif room.made_up_names:
        raise Refusal(_("This room allows only made-up names."))
    else:
        others = [person for person in hosted.people_in(room.id) if person.id != member.pk]
        member.nickname = _nickname(typed, others, member.player)
    member.save(update_fields=["nickname", "is_removed"])
    note_room_change(room)


def follow_ban(player: Player) -> None:
    """A closed room's table is final, so a ban hides only their own row of it."""
    in_closed_rooms = player.room_places.filter(room__closes_at__lte=timezone.now())
    in_closed_rooms.filter(player__is_active=False, is_removed=False).update(holds_place=True)


def merge_places(guest: Player, account: Player) -> None:
    rooms = {*guest.room_places.values_list("room"), *guest.hosted_rooms.values_list("pk")}
    for (room_id,) in sorted(rooms):
        with locked_room(room_id) as room:
            as_guest, own = (room.members.filter(player=who).first() for who in (guest, account))
            if as_guest and own:
                _keep_one(as_guest, own, room, timezone.now())
            room.members.filter(player=guest).update(player=account)
            note_room_change(room, host_id=account.pk if room.host_id == guest.pk else room.host_id)


def _keep_one(as_guest: Member, own: Member, room: HostedRoom, now: datetime) -> None:
    """The account's place stays, unless only the guest has played."""
    is_either_removed = as_guest.is_removed or own.is_removed
    if _has_played(as_guest) and not (_has_played(own) or is_either_removed):
        own.delete()
        return
    is_final = now >= room.closes_at
    counts = as_guest.holds_place or not as_guest.is_removed
    results = _results_of(as_guest) if is_final and counts else {}
    if is_either_removed:
        _unseat(as_guest, room, now)
    if is_final or as_guest.is_removed:
        # Or the account would gain their points in the heats that it missed.
        _seats_of(as_guest).filter(session__isnull=False).update(role=Role.SUPERSEDED)
    _let_go(as_guest, results)


def _results_of(member: Member) -> dict[int, list[Any]]:
    games = _seats_of(member).filter(role=Role.RACING, session__score_ms__isnull=False)
    results = games.exclude(session__verdict=Verdict.DISQUALIFIED).values_list(
        "race__number", "session__status", "session__cleared", "session__score_ms"
    )
    return {number: [status == Status.WON, *rest] for number, status, *rest in results}


def _let_go(member: Member, results: dict[int, list[Any]]) -> None:
    """The results stay under a made-up name, so that no table or team's score changes."""
    row = Member.objects.filter(pk=member.pk)
    if results:
        row.update(player=None, nickname="", kept_results=results)
    else:
        row.delete()


def erase_places(player: Player) -> None:
    for member in player.room_places.order_by("room"):
        with locked_room(member.room_id) as room:
            counts = member.holds_place or (player.is_active and not member.is_removed)
            _let_go(member, _results_of(member) if counts else {})
            note_room_change(room)
    for room_id in player.hosted_rooms.filter(closes_at__gt=timezone.now()).values_list("pk"):
        with locked_room(*room_id) as room:
            hosting.shut(room, timezone.now())
