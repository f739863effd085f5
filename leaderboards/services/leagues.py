import secrets

from django.db import transaction

from accounts.models import Player
from leaderboards.errors import AccountNeeded, LeagueRefusal, NotAMember, NotTheOwner
from leaderboards.models import League
from leaderboards.selectors.leagues import league_inviting, leagues_of, members

MOST_LEAGUES = 20
MOST_MEMBERS = 200


@transaction.atomic
def create(player: Player | None, name: str) -> League:
    owner = _account(player)
    league = League.objects.create(name=name, owner=owner, invitation=secrets.token_hex(12))
    _admit(league, owner)
    return league


@transaction.atomic
def join(player: Player | None, invitation: str) -> League:
    league = _locked(league_inviting(invitation))
    _admit(league, _account(player))
    return league


@transaction.atomic
def set_invitation(league: League, actor: Player | None, *, inviting: bool) -> League:
    """Either way, the old link stops working."""
    league = _owned(league, actor)
    league.invitation = secrets.token_hex(12) if inviting else None
    league.save(update_fields=["invitation"])
    return league


@transaction.atomic
def remove(league: League, actor: Player | None, name: str) -> None:
    """Anyone may remove themselves, and the owner anyone."""
    if actor and actor.username == name:
        leave(league, actor)
    else:
        league = _owned(league, actor)
        league.memberships.filter(player=_member(league, name)).delete()


@transaction.atomic
def leave(league: League, player: Player) -> None:
    """An owner's place goes to the longest-standing member, and an empty league ends."""
    league = _locked(league)
    league.memberships.filter(player=player).delete()
    if league.owner_id == player.pk and not _pass_to_heir(league):
        league.delete()


def replace_banned_owner(player: Player) -> None:
    """In this player's leagues. One with no heir waits for an unban, and takes nobody in."""
    ownerless = League.objects.filter(memberships__player=player, owner__is_active=False)
    for league in ownerless.order_by("pk").select_for_update(of=["self"], no_key=True):
        if not _pass_to_heir(league):
            league.invitation = None
            league.save(update_fields=["invitation"])


@transaction.atomic
def hand_over(league: League, actor: Player | None, name: str) -> League:
    league = _owned(league, actor)
    league.owner = _member(league, name)
    league.save(update_fields=["owner"])
    return league


def _pass_to_heir(league: League) -> bool:
    if heir := members(league).first():
        league.owner = heir
        league.save(update_fields=["owner"])
    return heir is not None


def _account(player: Player | None) -> Player:
    if player is None or player.is_guest:
        raise AccountNeeded("Leagues are for accounts: sign up or log in first.")
    return player


def _locked(league: League) -> League:
    """Changes to one league take turns, so that its owner is always a member."""
    if current := League.objects.select_for_update(no_key=True).filter(pk=league.pk).first():
        return current
    raise NotAMember("That league has ended.")


def _owned(league: League, actor: Player | None) -> League:
    league = _locked(league)
    if actor is None or league.owner_id != actor.pk:
        raise NotTheOwner("Only the league's owner may do that.")
    return league


def _member(league: League, name: str) -> Player:
    if member := next((player for player in members(league) if player.username == name), None):
        return member
    raise NotAMember("Nobody of that name is in the league.")


def _admit(league: League, player: Player) -> None:
    if league.memberships.filter(player=player).exists():
        return
    if members(league).count() >= MOST_MEMBERS:
        raise LeagueRefusal(f"That league is full: it has {MOST_MEMBERS} members.")
    if player.memberships.count() >= MOST_LEAGUES:
        raise LeagueRefusal(
            f"You are in {MOST_LEAGUES} leagues, the most allowed. Leave one first."
        )
    league.memberships.create(player=player)


def leave_all(player: Player) -> None:
    for league in leagues_of(player).order_by("pk"):
        leave(league, player)
