from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import OuterRef, QuerySet, Subquery

from accounts.community.models import Destination
from accounts.models import Player
from accounts.outbox.models import Mail, Post


def undelivered() -> QuerySet[Mail]:
    """Mail that has failed at least once."""
    return Mail.objects.exclude(error="")


def failing_channels() -> list[Destination]:
    """Those whose latest post that was tried has failed."""
    tried = Post.objects.filter(channel=OuterRef("pk"), tries__gt=0).order_by("-pk")
    channels = Destination.objects.annotate(error=Subquery(tried.values("error")[:1]))
    return list(channels.filter(error__gt=""))


def mail_for(player: Player) -> QuerySet[Mail]:
    """To the addresses that they have proved, since anyone may claim another's."""
    proved = EmailAddress.objects.filter(user=player, verified=True)
    return Mail.objects.filter(recipient__in=proved.values("email"))


def mail_for_nobody_else(player: Player) -> QuerySet[Mail]:
    """To their proved addresses, and to any that they alone have claimed."""
    claims = EmailAddress.objects.filter(user=player).values("email")
    shared = EmailAddress.objects.filter(email__in=claims).exclude(user=player).values("email")
    return mail_for(player) | Mail.objects.filter(recipient__in=claims).exclude(
        recipient__in=shared
    )


def exported_mail(player: Player) -> list[Any]:
    return list(mail_for(player).values("recipient", "subject", "queued_at"))
