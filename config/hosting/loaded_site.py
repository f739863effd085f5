"""Django, loaded and warm, for both entry points."""

import gc

import django
from django.core.handlers.wsgi import WSGIHandler
from django.urls import get_resolver

from config.hosting.static_files import collect_if_changed

django.setup(set_prefix=False)
collect_if_changed()
handler = WSGIHandler()
# Imports every view now, so that the first player's clock does not run meanwhile.
get_resolver().reverse("healthz")
# Nothing loaded so far is garbage, so collections need not walk it.
gc.freeze()
