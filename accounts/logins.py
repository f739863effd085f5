"""Django's database sessions, with the account fetched by the same query as its session."""

import json
from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.db import OperationalError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from accounts.models import Login, Player
from core import prepared_sql

READ = f"""
    SELECT l.session_key, l.session_data, {prepared_sql.columns(Player, "p")}
    FROM accounts_login l LEFT JOIN accounts_player p ON p.id = l.player_id
    WHERE l.session_key IN {prepared_sql.any_of("text")} AND l.expire_date > %s"""


class SessionStore(db.SessionStore):
    player: Player | None = None
    # Its row, if that has been read with others'.
    read_ahead: prepared_sql.Row | None = None

    @classmethod
    def get_model_class(cls) -> type[Login]:
        return Login

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        login: Any = super().create_model_instance(data)
        login.player_id = data.get(auth.SESSION_KEY)
        return login

    def load(self) -> dict[str, Any]:
        if self.read_ahead is None:
            read_together([self])
        row, self.read_ahead = self.read_ahead, None
        if row is None:
            # Django forgets the key, so that a caller cannot choose their own.
            return super().load()
        data, *player = row
        if player[0] is not None:
            self.player = prepared_sql.instance(Player, player)
        session: dict[str, Any] = json.loads(_verified(data, settings.SECRET_KEY))
        return session

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            # Django takes any failed write for a log-out in another tab.
            if isinstance(error.__context__, OperationalError):
                raise error.__context__ from None
            raise


def read_together(logins: Sequence[Any]) -> None:
    if keys := {login.session_key for login in logins if login.session_key}:
        found = prepared_sql.fetch_all(READ, [prepared_sql.listed(keys), timezone.now()])
        rows = {row[0]: row[1:] for row in found}
        for login in logins:
            login.read_ahead = rows.get(login.session_key)


@lru_cache(maxsize=4096)
def _verified(signed: str, secret_key: str) -> str:
    """Every move reads the same signed text again. As JSON, so that each gets its own copy."""
    return json.dumps(SessionStore().decode(signed))


def account_of(request: HttpRequest) -> Player | None:
    """The login and the account are read afresh each time, so a ban counts at once."""
    if player := _plainly_logged_in(request):
        return player
    # Django decides anything less plain, and ends a login that has lapsed.
    user = request.user
    # The API makes a guest the request's user too.
    return user if user.is_authenticated and not user.is_guest else None


def _plainly_logged_in(request: HttpRequest) -> Player | None:
    proof = request.session.get(auth.HASH_SESSION_KEY, "")
    player: Player | None = getattr(request.session, "player", None)
    if player and player.is_active and constant_time_compare(proof, player.get_session_auth_hash()):
        return player
    return None


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    """Django's, without a second query for the account that came with its login."""

    def process_request(self, request: Any) -> None:
        # A copy, as Django would give: a view may delete the account and then log its user out.
        request.user = SimpleLazyObject(
            lambda: copy(_plainly_logged_in(request)) or auth.get_user(request)
        )
