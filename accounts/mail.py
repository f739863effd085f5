"""Which of the mail that is on its way is a player's."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.db.models import QuerySet

from accounts.models import Player
from core.links import link_to
from core.outbox.models import Mail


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


def tell_of_password_link(player: Player, maker: Player) -> None:
    """Never the link itself. Unlike a notice, it cannot be taken by whoever uses the link."""
    facts = {"user": player, "player": player, "maker": maker, "account": link_to("account")}
    for address in EmailAddress.objects.filter(user=player, verified=True):
        get_adapter().send_mail("account/email/password_link", address.email, facts)
