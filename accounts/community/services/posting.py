"""Queueing and delivering posts to chat. A worker that dies in mid-send may post one twice."""

import logging
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from accounts.community import chat
from accounts.community.models import Destination, Post, PostError
from core.outbox.services import MOST_A_RUN, each_claimed, wait_after

logger = logging.getLogger(__name__)
# News that is later than this is stale.
TRIED_FOR = timedelta(hours=1)
# Longer than anything counts as news, since the row is what keeps a post from going twice.
KEPT_FOR = timedelta(days=14)


def queue(channels: Iterable[Destination], key: str, text: str, now: datetime) -> None:
    """Each channel gets one post for a key, however often it is queued."""
    posts = [Post(channel=each, key=key, text=text, queued_at=now, due_at=now) for each in channels]
    Post.objects.bulk_create(posts, ignore_conflicts=True)


def deliver_due(clock: Callable[[], datetime]) -> None:
    for post in each_claimed(Post.objects.select_related("channel"), clock):
        _deliver(post, clock)
    for post in Post.objects.filter(queued_at__lt=clock() - KEPT_FOR)[:MOST_A_RUN]:
        post.delete()


def _deliver(post: Post, clock: Callable[[], datetime]) -> None:
    row, tries = Post.objects.filter(pk=post.pk), post.tries + 1
    try:
        chat.post(post.channel.address, post.text)
    except chat.NotPosted as error:
        logger.error("A post was not delivered: see the admin's chat channels")
        failure = {"tries": tries, "error": error.code, "error_detail": error.detail}
        if error.code != PostError.UNANSWERED and clock() < post.queued_at + TRIED_FOR:
            row.update(**failure, due_at=clock() + wait_after(tries))
        else:
            row.update(**failure, due_at=None, text="")
    else:
        row.update(tries=tries, error="", error_detail="", due_at=None, text="")
