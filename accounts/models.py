from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, ClassVar, Self

from django.conf import settings
from django.contrib.auth.models import AbstractBaseUser, PermissionsMixin, UserManager
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from accounts import audit_actions, names, signals

# Long enough for a second click on a slow server.
REPEAT_WINDOW = timedelta(seconds=30)


class Player(AbstractBaseUser, PermissionsMixin):
    """An account, which has a name, or a guest, who is known by a cookie."""

    class Membership(models.TextChoices):
        MEMBER = "member"
        # Signed up with no invitation, and has yet to verify an address at the site's domain.
        APPLICANT = "applicant"
        REMOVED = "removed"

    username = models.CharField(  # noqa: DJ001
        "name",
        max_length=names.LONGEST,
        unique=True,
        null=True,
        validators=names.VALIDATORS,
    )
    # Shared by names that look alike: see names.keys.
    name_key = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)
    name_look = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)
    # What an applicant asked to be called. They have a stand-in for it until they are admitted.
    wanted_name = models.CharField(max_length=names.LONGEST, blank=True, db_default="", default="")
    # The SHA-256 of the guest's cookie, so that a copy of the database lets nobody in.
    guest_key = models.CharField(max_length=64, unique=True, null=True, blank=True, editable=False)
    email = models.EmailField("e-mail", blank=True)
    # False while banned.
    is_active = models.BooleanField("active", default=True)
    # Part of every login's hash, so adding one ends them all.
    login_epoch = models.PositiveIntegerField(default=0, editable=False)
    is_staff = models.BooleanField("staff", default=False, help_text="May log in to the admin.")
    # It counts only while the site is for members, and never for a guest.
    membership = models.CharField(
        max_length=9, choices=Membership, default=Membership.MEMBER, db_default="member"
    )
    # What they chose in the menu, if anything.
    language = models.CharField(max_length=10, blank=True, db_default="", default="")
    # What their browser showed when they last logged in, for mail to someone who has not chosen.
    seen_language = models.CharField(max_length=10, blank=True, db_default="", default="")
    date_joined = models.DateTimeField("joined", default=timezone.now)

    objects: ClassVar[UserManager[Self]] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="player_is_account_or_guest",
                condition=Q(username__isnull=False, guest_key__isnull=True)
                | Q(username__isnull=True, guest_key__isnull=False),
            ),
        ]
        indexes = [
            # Serves the count of a day's sign-ups.
            models.Index(fields=["date_joined"], name="players_by_age"),
            # Serves the log-in of an applicant.
            models.Index(fields=["wanted_name"], condition=~Q(wanted_name=""), name="applicants"),
        ]
        permissions = [
            ("moderate_player", "Can ban, unban and rename players"),
            ("manage_members", "Can admit and remove members"),
        ]

    def __str__(self) -> str:
        return self.username or gettext("Guest")

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.username:
            key, look = names.keys(self.username).values()
            # Of two names that an upgrade found to be alike, one was left with no name_key.
            if self.name_key or self.name_look != look:
                self.name_key, self.name_look = key, look
        # However it was changed. Django keeps a new password there until it has been saved.
        has_new_password = self.pk and getattr(self, "_password", None) is not None
        super().save(*args, **kwargs)
        if has_new_password:
            signals.password_changed.send(Player, player=self)

    @property
    def is_guest(self) -> bool:
        return self.username is None

    @property
    def own_name(self) -> str:
        """The name that they know themselves by."""
        return self.wanted_name or str(self)

    @property
    def reading_language(self) -> str:
        """For what is written to them in their absence. Blank if it is not known."""
        return self.language or self.seen_language

    def just_recorded(self, **fields: object) -> bool:
        """Whether their latest audit record has these fields, and is only seconds old.

        That tells a form that was sent twice from a new request.
        """
        latest = self.audited_actions.order_by("-pk").first()
        if latest is None or timezone.now() - latest.at > REPEAT_WINDOW:
            return False
        return all(getattr(latest, name) == value for name, value in fields.items())

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        return _login_proof(f"{self.password}:{self.login_epoch}", secret or settings.SECRET_KEY)


@lru_cache(maxsize=4096)
def _login_proof(facts: str, secret: str) -> str:
    """Remembered, since every move asks for it again."""
    return salted_hmac("accounts.Player", facts, secret, algorithm="sha256").hexdigest()


class AuditRecord(models.Model):
    """Something that a member of staff did, and why."""

    at = models.DateTimeField("when", default=timezone.now)
    actor = models.ForeignKey(
        Player, models.SET_NULL, "audited_actions", null=True, verbose_name="who"
    )
    # Their name, once they have deleted their account. With neither, it was the command line.
    former_actor = models.CharField(max_length=names.LONGEST, blank=True)
    # A code from an app's audit_actions.py, and the figures that go with it.
    action = models.CharField(max_length=40)
    data = models.JSONField(default=dict)
    # The name of what it was done to.
    subject = models.CharField(max_length=100)
    player = models.ForeignKey(Player, models.SET_NULL, "audit_records", null=True, blank=True)
    reason = models.TextField("why")

    class Meta:
        verbose_name = "audit log entry"
        verbose_name_plural = "audit log entries"

    def __str__(self) -> str:
        return f"{self.label}: {self.subject or self.player or ''}".strip(": ")

    @property
    def label(self) -> str:
        return str(audit_actions.BY_CODE[self.action].label)

    @property
    def note(self) -> str:
        data = {key: "–" if value in (None, "") else value for key, value in self.data.items()}
        return audit_actions.BY_CODE[self.action].note % data if data else ""


class WithdrawnName(models.Model):
    """One of the keys of a name that a moderator took away, so that nobody takes it again."""

    key = models.CharField(max_length=32, primary_key=True)
    # Whose name it was. They may still log in by it, and are then told the new one.
    player = models.ForeignKey(Player, models.SET_NULL, "withdrawn_names", null=True, blank=True)

    def __str__(self) -> str:
        return self.key


class Notice(models.Model):
    """Something that a player has yet to be told. It is deleted once shown."""

    class Code(models.TextChoices):
        """Above each code are the keys of its `data`."""

        # old_name
        RENAMED = "renamed"
        # wanted (the name that an applicant asked for)
        NAME_NOT_FREE = "name_not_free"
        # maker (their name)
        PASSWORD_LINK_MADE = "password_link_made"
        PASSWORD_LINK_USED = "password_link_used"
        # Nothing
        PASSKEY_OFFERED = "passkey_offered"
        PASSKEYS_KEPT = "passkeys_kept"
        # game (the session's id), day (as 2027-01-31), finished
        ATTEMPT_SET_ASIDE = "attempt_set_aside"
        # game
        DISQUALIFIED = "disqualified"
        RESTORED = "restored"
        # league (its name)
        REMOVED_FROM_LEAGUE = "removed_from_league"
        # day, and ranks: a list of variant, rank and count
        FINAL_RANKS = "final_ranks"
        # day, variant, rivals (their ids)
        OVERTAKEN = "overtaken"
        # leagues (their names), variant, monday
        WEEK_WON = "week_won"
        # race (its id), rank, count
        CHALLENGE_ANSWERED = "challenge_answered"
        # race
        RACE_SET_ASIDE = "race_set_aside"
        RACE_CANCELLED = "race_cancelled"
        # tournament (its id), name, and for a round its number
        TOURNAMENT_DISQUALIFIED = "tournament_disqualified"
        TOURNAMENT_RESTORED = "tournament_restored"
        TOURNAMENT_CANCELLED = "tournament_cancelled"
        ROUND_VOIDED = "round_voided"
        ROUND_REPLACED = "round_replaced"
        # The same, and place
        TOURNAMENT_CONFIRMED = "tournament_confirmed"

    player = models.ForeignKey(Player, models.CASCADE, "notices")
    # No `choices`, so that a new code needs no migration.
    code = models.CharField(max_length=40)
    data = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.code


class PasswordLink(models.Model):
    """Lets its holder set a player's password, once. It is deleted when used or cancelled."""

    LIFETIME = timedelta(days=1)

    player = models.OneToOneField(Player, models.CASCADE, related_name="password_link")
    maker = models.ForeignKey(Player, models.CASCADE, "password_links_made")
    made_at = models.DateTimeField()

    class Meta:
        default_permissions = ("add",)

    def __str__(self) -> str:
        return str(self.player)

    @property
    def expires_at(self) -> datetime:
        return self.made_at + self.LIFETIME

    @property
    def secret(self) -> str:
        """Worked out from the site's key, so that a copy of the database lets nobody in."""
        facts = f"{self.pk}:{self.player_id}:{self.made_at.timestamp()}"
        return salted_hmac("accounts.PasswordLink", facts, algorithm="sha256").hexdigest()[:32]


class Login(AbstractBaseSession):
    """A Django session that knows its account, so that one query reads both."""

    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="logins")
