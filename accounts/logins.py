"""Django's database sessions, with the account fetched by the same query as its session."""

from typing import Any

from django.contrib import auth
from django.contrib.sessions.backends import db
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts import prepared_sql
from accounts.models import Login, Player

PLAYER_COLUMNS = len(Player._meta.concrete_fields)


def login_query(columns: str = "", joins: str = "") -> str:
    """Reads a login and its player `p`, and any more that the caller joins on."""
    return f"""
        SELECT l.session_data, {prepared_sql.columns(Player, "p")} {columns and ","} {columns}
        FROM accounts_login l LEFT JOIN accounts_player p ON p.id = l.player_id {joins}
        WHERE l.session_key = %s AND l.expire_date > %s"""


class SessionStore(db.SessionStore):
    player: Player | None = None

    @classmethod
    def get_model_class(cls) -> type[Login]:
        return Login

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        login: Any = super().create_model_instance(data)
        login.player_id = data.get(auth.SESSION_KEY)
        return login

    def load(self) -> dict[str, Any]:
        return self._session_cache if self.load_by(login_query()) is not None else super().load()

    def load_by(self, query: str, *parameters: Any) -> tuple[Any, ...] | None:
        """Loads this login by a login_query(), and returns the columns that were added to it."""
        if not (self.session_key and prepared_sql.is_available()):
            return None
        row = prepared_sql.fetch(query, [*parameters, self.session_key, timezone.now()])
        if row is None:
            return None
        self._session_cache: dict[str, Any] = self.decode(row[0])
        if row[1] is not None:
            self.player = Player.from_db("default", [], row[1 : 1 + PLAYER_COLUMNS])
        return row[1 + PLAYER_COLUMNS :]


def account_of(request: HttpRequest) -> Player | None:
    """Nothing is cached between requests, so a ban or a new password counts at once."""
    proof = request.session.get(auth.HASH_SESSION_KEY, "")
    player: Player | None = getattr(request.session, "player", None)
    if player and player.is_active and constant_time_compare(proof, player.get_session_auth_hash()):
        return player
    # Django decides anything less plain, and ends a login that has lapsed.
    return request.user if request.user.is_authenticated else None
