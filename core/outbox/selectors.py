from django.db.models import QuerySet

from core.outbox.models import Mail


def undelivered() -> QuerySet[Mail]:
    """Mail that has failed at least once."""
    return Mail.objects.exclude(error="")
