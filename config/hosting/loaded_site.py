"""Django, loaded and warm."""

import gc

import django
from django.conf import settings
from django.core.cache import close_caches
from django.core.signals import request_finished, request_started
from django.db import reset_queries
from django.urls import get_resolver

from config.hosting.static_files import collect_if_changed
from config.hosting.wsgi_bridge import Handler
from core.routes import match_for, needs_of

django.setup(set_prefix=False)
collect_if_changed()
handler = Handler()
# Work on every request that finds nothing to do: no cache of ours has anything to close, and
# queries are recorded only when debugging.
request_finished.disconnect(close_caches)
if not settings.DEBUG:
    request_started.disconnect(reset_queries)
# Imports every view now, so that the first player's clock does not run meanwhile.
get_resolver().reverse("healthz")
needs_of(match_for("/"))
# Nothing loaded so far is garbage, so collections need not walk it. Leave their threshold alone:
# rarer collections are longer ones, and each stops every move.
gc.freeze()
