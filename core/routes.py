"""What a route needs from the server, said once, where the route is declared.

Django's path() gives a route the defaults of `Needs`. route() takes the same arguments, and any of
those fields. Given an include(), it speaks for every route in it that does not say otherwise.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, lru_cache
from typing import Any, TypedDict, Unpack

from django.urls import Resolver404, ResolverMatch, URLResolver, get_resolver, path
from django_stubs_ext import StrOrPromise


class Lane(Enum):
    """Which threads answer a request. A busy lane never takes another's threads."""

    # Only the route for moves, which are made in batches.
    MOVES = auto()
    # What begins a game. A move that finishes one is handed on to these threads.
    STARTS = auto()
    PAGES = auto()
    # For what hashes a password, works on many rows, or replays a game.
    SLOW = auto()
    # For what waits for another server.
    PROVIDERS = auto()
    # These two answer even while every other thread waits for a database that is away.
    READINESS = auto()
    FILES = auto()


class Audience(Enum):
    """Who besides the members may reach a route of a members' site."""

    MEMBERS = auto()
    ACCOUNTS = auto()
    # Accounts, and guests from before the site closed.
    PLAYERS = auto()
    ANYONE = auto()
    # Anyone, and nothing is looked up first, so that it answers while the database is away.
    MONITORS = auto()


class Language(Enum):
    """Which language a route answers in."""

    # The account's choice, or else the browser's.
    READERS = auto()
    # That of `?language=`, or English. For what is fetched without cookies, or kept by a cache.
    IN_ADDRESS = auto()
    ENGLISH = auto()


@dataclass(frozen=True)
class Upload:
    """A file that may be larger than other bodies, from someone who has the permission."""

    permission: str
    most_bytes: int
    # Told to whoever sends a larger one.
    limits: StrOrPromise


@dataclass(frozen=True)
class Needs:
    lane: Lane = Lane.PAGES
    # Where a POST goes, if not to `lane`.
    post_lane: Lane | None = None
    # Its cost grows with a game or with a player's past, so it has a tighter rate limit.
    costly: bool = False
    open_to: Audience = Audience.MEMBERS
    takes_tokens: bool = True
    upload: Upload | None = None
    language: Language = Language.READERS

    def lane_for(self, method: str) -> Lane:
        return self.post_lane if self.post_lane and method == "POST" else self.lane


class Declared(TypedDict, total=False):
    lane: Lane
    post_lane: Lane | None
    costly: bool
    open_to: Audience
    takes_tokens: bool
    upload: Upload | None
    language: Language


USUAL = Needs()
LONGEST_PATH_KEPT = 100


def route(
    pattern: str,
    view: Any,
    kwargs: dict[str, Any] | None = None,
    *,
    name: str | None = None,
    by_name: Mapping[str, Declared] | None = None,
    **needs: Unpack[Declared],
) -> Any:
    """`by_name` speaks for single routes of an include() that a library has declared."""
    entry: Any = path(pattern, view, kwargs, name)  # type: ignore[arg-type]
    entry.needs, entry.needs_by_name = needs, by_name or {}
    return entry


def needs_of(match: ResolverMatch | None) -> Needs:
    return _table(get_resolver())[match.route] if match else USUAL


def match_for(path_info: str) -> ResolverMatch | None:
    look_up = _match if len(path_info) <= LONGEST_PATH_KEPT else _match.__wrapped__
    return look_up(get_resolver(), path_info)


@lru_cache(maxsize=2048)
def _match(resolver: URLResolver, path_info: str) -> ResolverMatch | None:
    """Every move of a game comes to the same address."""
    try:
        return resolver.resolve(path_info)
    except Resolver404:
        return None


@cache
def _table(resolver: URLResolver) -> dict[str, Needs]:
    # Of two routes with one pattern, the first answers.
    return dict(reversed([*_walk(resolver, "", USUAL, {})]))


def _walk(
    resolver: URLResolver, prefix: str, inherited: Needs, by_name: Mapping[str, Declared]
) -> Iterator[tuple[str, Needs]]:
    for entry in resolver.url_patterns:
        # Spelt as ResolverMatch.route is.
        whole = prefix + str(entry.pattern).removeprefix("^") if prefix else str(entry.pattern)
        needs = replace(inherited, **getattr(entry, "needs", {}))
        if isinstance(entry, URLResolver):
            yield from _walk(
                entry, whole, needs, {**by_name, **getattr(entry, "needs_by_name", {})}
            )
        else:
            yield whole, replace(needs, **by_name.get(entry.name or "", {}))
