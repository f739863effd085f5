import secrets
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.models import Notice, Player
from accounts.services import notices
from leaderboards.errors import AccountNeeded, LeagueRefusal, NotAMember, NotTheOwner
from leaderboards.models import League
from leaderboards.selectors.leagues import league_inviting, leagues_of, members
from leaderboards.selectors.players import account_typed_as

MOST_LEAGUES = 20
MOST_MEMBERS = 200
NO_SUCH_MEMBER = _("Nobody of that name is in the league.")


@transaction.atomic
def create(player: Player | None, name: str) -> League:
    """An owner who asks again for a name gets the league that they already have by it."""
    # The lock makes the second of two requests at once wait, and find the first's league.
    owner = Player.objects.select_for_update(no_key=True).get(pk=_account(player).pk)
    for league in owner.owned_leagues.all():
        if league.name.casefold().split() == name.casefold().split():
            return league
    league = League.objects.create(name=name, owner=owner, invitation=secrets.token_hex(12))
    _admit(league, owner)
    return league


@transaction.atomic
def join(player: Player | None, invitation: str) -> League:
    league = _locked(league_inviting(invitation))
    _admit(league, _account(player))
    return league


@transaction.atomic
def set_invitation(
    league: League, actor: Player | None, *, inviting: bool, replaces: str | None = None
) -> League:
    """Renews or revokes the link.

    `replaces` is the secret that the actor saw, or "" for none. If a newer link has taken its
    place, that one is kept, so that a renewal sent twice renews once.
    """
    league = _owned(league, actor)
    if inviting and replaces is not None and league.invitation not in (None, replaces):
        return league
    league.invitation = secrets.token_hex(12) if inviting else None
    league.save(update_fields=["invitation"])
    return league


@transaction.atomic
def remove(league: League, actor: Player | None, name: str) -> bool:
    """Anyone may remove themselves, and the owner anyone. False if the owner finds them gone."""
    named = account_typed_as(name)
    if named and named == actor:
        leave(league, named)
        return True
    league = _owned(league, actor)
    if named is None:
        raise NotAMember(NO_SUCH_MEMBER)
    if not league.memberships.filter(player=named).delete()[0]:
        return False
    notices.leave(named, Notice.Code.REMOVED_FROM_LEAGUE, league=league.name)
    return True


@transaction.atomic
def leave(league: League, player: Player, *, is_erased: bool = False) -> None:
    """An owner's place goes to the longest-standing member, and an empty league ends."""
    current = _locked_if_any(league)
    if current is None:
        return
    current.memberships.filter(player=player).delete()
    if current.owner_id != player.pk or _pass_to_heir(current):
        return
    # Whoever is left is banned or removed, and finds the league there if they come back.
    current.owner_id = current.memberships.order_by("pk").values_list("player", flat=True).first()
    current.invitation = None
    if current.owner_id or _has_a_past(current, without=player if is_erased else None):
        current.save(update_fields=["owner", "invitation"])
    else:
        current.delete()


def _has_a_past(league: League, without: Player | None) -> bool:
    """Titles, and places in its tournaments, outlast it."""
    entrants = Player.objects.filter(tournament_entries__tournament__league=league)
    return (
        league.weeks.exists() or entrants.exclude(pk__in=[without.pk] if without else []).exists()
    )


def replace_banned_owner(player: Player) -> None:
    """Gives each of this player's leagues an owner who is not banned.

    If every member is banned, the invitation is revoked, and the first to be unbanned takes over.
    """
    ownerless = League.objects.filter(memberships__player=player, owner__is_active=False)
    for league in ownerless.order_by("pk").select_for_update(of=["self"], no_key=True):
        if not _pass_to_heir(league):
            league.invitation = None
            league.save(update_fields=["invitation"])


def replace_removed_owner(player: Player) -> None:
    """For someone who is no longer a member of the site."""
    for league in player.owned_leagues.order_by("pk").select_for_update(no_key=True):
        _pass_to_heir(league)


@transaction.atomic
def hand_over(league: League, actor: Player | None, name: str) -> League:
    league, heir = _locked(league), account_typed_as(name)
    # Before the check of ownership, since whoever sends this a second time is the owner no more.
    if heir and heir == league.owner:
        return league
    _require_owner(league, actor)
    if heir is None or not members(league).contains(heir):
        raise NotAMember(NO_SUCH_MEMBER)
    league.owner = heir
    league.save(update_fields=["owner"])
    return league


def _pass_to_heir(league: League) -> bool:
    if heir := members(league).exclude(membership=Player.Membership.REMOVED).first():
        league.owner = heir
        league.save(update_fields=["owner"])
    return heir is not None


def _account(player: Player | None) -> Player:
    if player is None or player.is_guest:
        raise AccountNeeded(_("Leagues are for accounts: sign up or log in first."))
    return player


def _locked_if_any(league: League) -> League | None:
    """Changes to a league happen one at a time, so that its owner is always a member."""
    return League.objects.select_for_update(no_key=True).filter(pk=league.pk).first()


def _locked(league: League) -> League:
    if current := _locked_if_any(league):
        return current
    raise NotAMember(_("That league has ended."))


def _owned(league: League, actor: Player | None) -> League:
    league = _locked(league)
    _require_owner(league, actor)
    return league


def _require_owner(league: League, actor: Player | None) -> None:
    if actor is None or league.owner_id != actor.pk:
        raise NotTheOwner(_("Only the league's owner may do that."))


def _admit(league: League, player: Player) -> None:
    if league.memberships.filter(player=player).exists():
        return
    if members(league).count() >= MOST_MEMBERS:
        raise LeagueRefusal(
            ngettext_lazy(
                "That league is full: it has %(most)d member.",
                "That league is full: it has %(most)d members.",
                "most",
            ),
            most=MOST_MEMBERS,
        )
    if player.memberships.count() >= MOST_LEAGUES:
        raise LeagueRefusal(
            ngettext_lazy(
                "You are in %(most)d league, the most allowed. Leave one first.",
                "You are in %(most)d leagues, the most allowed. Leave one first.",
                "most",
            ),
            most=MOST_LEAGUES,
        )
    league.memberships.create(player=player)


def leave_if_member(league_id: UUID, player: Player) -> None:
    """Takes an id, since someone who has already left can no longer look the league up."""
    for league in leagues_of(player).filter(pk=league_id):
        leave(league, player)


def leave_all(player: Player) -> None:
    """As the player is erased."""
    for league in leagues_of(player).order_by("pk"):
        leave(league, player, is_erased=True)
