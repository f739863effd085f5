import secrets
from datetime import datetime
from hashlib import sha256

from allauth.socialaccount.models import SocialApp
from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core.outbox.addresses import readable_domain
from core.validators import validate_one_line

USUAL_NAME = "Tens"


class Site(models.Model):
    """There is one row. With every field at its default, the site is open and called Tens."""

    name = models.CharField(max_length=40, default=USUAL_NAME, validators=[validate_one_line])
    # As #rrggbb. palette.py makes the shades that pages use.
    accent = models.CharField(max_length=7, blank=True)
    # An e-mail address or a web address.
    contact = models.CharField(max_length=200, blank=True)
    notice = models.CharField(max_length=200, blank=True)
    notice_until = models.DateField(null=True, blank=True)
    # Of posts to chat. Everything else is in its reader's language.
    language = models.CharField(max_length=10, default="en", db_default="en")
    # Empty with no logo.
    logo_digest = models.CharField(max_length=12, blank=True)

    # Null until an organiser has chosen, which counts as open.
    members_only = models.BooleanField(null=True)
    # Whoever has verified an address at one of these is a member.
    domains = models.JSONField(default=list)
    disguises_dailies = models.BooleanField(default=False)
    hides_set_up = models.BooleanField(default=False)

    class Meta:
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return self.name

    @property
    def is_named(self) -> bool:
        return self.name != USUAL_NAME

    @property
    def look(self) -> str:
        """Changes with the name, colour and logo, so that addresses which hold it can be cached."""
        return sha256(f"{self.name}{self.accent}{self.logo_digest}".encode()).hexdigest()[:12]

    @property
    def current_notice(self) -> str:
        today = timezone.localdate(timezone=timezone.get_default_timezone())
        return self.notice if self.notice_until and today <= self.notice_until else ""

    @property
    def contact_link(self) -> str:
        return self.contact if "://" in self.contact else f"mailto:{self.contact}"

    def has_domain_of(self, address: str) -> bool:
        return readable_domain(address.rpartition("@")[2]) in map(readable_domain, self.domains)


class LogoImage(models.Model):
    """The logo at one size. It is in the database so that backups and every process have it."""

    name = models.CharField(max_length=20, primary_key=True)
    png = models.BinaryField()

    def __str__(self) -> str:
        return self.name


def new_secret() -> str:
    return secrets.token_hex(16)


class Invitation(models.Model):
    label = models.CharField(max_length=60, blank=True)
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    made_at = models.DateTimeField("made")
    expires_at = models.DateTimeField("expires", null=True)
    most_uses = models.PositiveIntegerField("limit", null=True)
    uses = models.PositiveIntegerField("people who joined", default=0)
    revoked_at = models.DateTimeField("revoked", null=True)

    def __str__(self) -> str:
        return self.label or f"Invitation {self.pk}"

    def state(self, now: datetime) -> str:
        if self.revoked_at:
            return "revoked"
        if self.expires_at and now >= self.expires_at:
            return "expired"
        return "used up" if self.most_uses and self.uses >= self.most_uses else "open"


class Provider(SocialApp):  # type: ignore[misc]
    """django-allauth's record of a provider, under our name for it."""

    class Meta:
        proxy = True
        verbose_name = "outside log-in"


class Topic(models.TextChoices):
    DAILY = "daily", _("Today’s deal is open")
    PODIUM = "podium", _("Yesterday’s podium")
    CHAMPION = "champion", _("The week’s champion")
    TOURNAMENT = "tournament", _("News of the site’s tournaments")
    ROOM = "room", _("The winners of rooms that staff or members host")


class Destination(models.Model):
    """A chat channel that the site posts to."""

    name = models.CharField(max_length=60, unique=True)
    service = models.CharField(max_length=40)
    # Whoever has it can post to the channel, so no page shows it.
    address = models.TextField()
    topics = models.JSONField(default=list)
    added_at = models.DateTimeField("added")

    class Meta:
        verbose_name = "chat channel"

    def __str__(self) -> str:
        return self.name


class PostError(models.TextChoices):
    REFUSED = "refused", _("The service did not take it.")
    UNREACHABLE = "unreachable", _("The service could not be reached.")
    UNANSWERED = "unanswered", _("No answer came. It may have arrived, so it is not sent again.")
    NO_ROOM = "no_room", _("There is no room of that name.")


class Post(models.Model):
    """A message for one chat channel."""

    channel = models.ForeignKey(Destination, models.CASCADE, related_name="posts", db_index=False)
    # What it is about, such as podium:2027-01-31.
    key = models.CharField(max_length=100)
    # Emptied once it has gone or been given up, since it may name players.
    text = models.TextField(blank=True)
    queued_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True)
    tries = models.PositiveIntegerField(default=0)
    # A PostError, and what the library that posts has said of it.
    error = models.TextField(blank=True)
    error_detail = models.TextField(blank=True, default="")

    class Meta:
        db_table = "outbox_post"
        constraints = [models.UniqueConstraint(fields=["channel", "key"], name="posted_once")]

    def __str__(self) -> str:
        return self.key.partition(":")[0].capitalize()

    @property
    def state(self) -> StrOrPromise:
        if self.error == PostError.UNANSWERED:
            return _("Not confirmed")
        if self.due_at is None:
            return _("Given up") if self.error else _("Sent")
        return _("Failed, will try again") if self.error else _("Waiting")

    @property
    def cause(self) -> str:
        return self.error and f"{PostError(self.error).label} {self.error_detail}".strip()


class Token(models.Model):
    """Lets a program read the API as its owner."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "tokens", db_index=False)
    name = models.CharField(max_length=60)
    # The token's SHA-256. It is random, so a slow hash would add nothing.
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField()
    used_on = models.DateField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="one_token_a_name")]

    def __str__(self) -> str:
        return self.name
