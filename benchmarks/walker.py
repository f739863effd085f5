"""Run inside a site, this times any of its routes on request, as a regular who is also an admin."""

import json
import re
import sys
import time
import uuid
from collections.abc import Iterator
from itertools import product
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib import admin
from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from benchmarks.client import CSRF
from config.hosting.static_files import collect_if_changed
from games import days
from games.engine.cards import PACK
from games.engine.variants import HEADLINE, VARIANTS
from games.services.publishing import todays_challenge
from games.services.starting import Browser, start_daily
from leaderboards.models import Entry
from leaderboards.periods import SEASONS
from leaderboards.selectors.results import PUBLIC
from leaderboards.tournaments.models import Attempt
from tests.routes import PARAMETER, routes


def _body(viewer: Player) -> dict[str, Any]:
    """Whatever any route that writes may ask for. Every write is rolled back."""
    body = {"variant": "tens", "version": 0, "moves": ["resign"], "reason": "Why", "name": "Ours"}
    body |= {"player": "regular-1", "rated": True, "pattern": "37", "action": "revoke"}
    body |= {"id": str(uuid.uuid4()), "times_ms": [900], "deck": list(PACK)}
    return body | {"invitation": viewer.owned_leagues.get().invitation}


def _addresses(viewer: Player) -> Iterator[tuple[str, str]]:
    """Each route, filled in. A season is walked thrice, and an admin list with a search too."""
    now = timezone.now()
    today = days.day_at(now)
    league = viewer.owned_leagues.get()
    attempt = Attempt.objects.filter(entrant__player=viewer).latest("pk")
    ids = {
        "leagues": league.pk,
        "races": viewer.seats.latest("pk").race_id,
        "tournaments": attempt.round.tournament_id,
        "rounds": attempt.round_id,
        "tokens": 1,
        "/moves/": start_daily(viewer, todays_challenge(VARIANTS["nines"], now), now, Browser())[
            0
        ].pk,
        "/report/": Entry.objects.filter(PUBLIC).exclude(player=viewer).latest("pk").session_id,
    }
    game = viewer.entries.get(challenge__date=today).session_id
    values: dict[str, object] = {"day": today, "variant": HEADLINE.id, "name": viewer.username}
    values |= {"way": "room", "pattern": "37", "app_label": "games"}
    values["secret"] = league.invitation
    for route, period in product(dict.fromkeys(routes()), SEASONS):
        if "period>" not in route and period != SEASONS[0]:
            continue
        own = {"id": next((ids[kind] for kind in ids if kind in route), game), "period": period}
        model_admin = _model_admin(route)
        path = _filled_in(route, values | own | _newest_record(model_admin))
        yield re.sub(r"<\w+:period>", period, route), path
        if route.count("/") == 3 and getattr(model_admin, "search_fields", ()) and "<" not in route:
            yield f"{route}?q=", f"{path}?q=regular-7"


def _filled_in(route: str, values: dict[str, object]) -> str:
    return f"/{PARAMETER.sub(lambda match: str(values.get(match[1] or match[2], 0)), route)}"


def _model_admin(route: str) -> Any:
    try:
        return admin.site.get_model_admin(apps.get_model(".".join(route.split("/")[1:3])))
    except (LookupError, ValueError):
        return None


def _newest_record(model_admin: Any) -> dict[str, object]:
    """Of an admin page's model, with its first operation."""
    if model_admin is None:
        return {}
    model = model_admin.model
    pk = model._default_manager.order_by("pk").values_list("pk", flat=True).last() or 1
    operations = getattr(model_admin, "operations", [])
    return {"pk": pk, "object_id": pk, "slug": operations[0].slug if operations else "none"}


def _ask(viewer_key: str, client: Client, path: str, body: object) -> tuple[int, float]:
    """The status and milliseconds of the first method that the route takes."""
    client.cookies.load({"sessionid": viewer_key, "csrftoken": CSRF})
    bearer = {"Authorization": f"Bearer {settings.METRICS_TOKEN}"} if path == "/metrics" else {}
    for method in ("get", "post", "delete"):
        as_json = {"content_type": "application/json"} if path.startswith("/api/") else {}
        options: dict[str, Any] = {} if method == "get" else {"data": body, **as_json}
        with transaction.atomic():
            began = time.perf_counter()
            response = getattr(client, method)(path, headers=bearer, **options)
            if response.streaming and not response.is_async:
                for _ in response.streaming_content:
                    pass
            ms = 1000 * (time.perf_counter() - began)
            transaction.set_rollback(method != "get")
        if response.status_code != 405:
            break
    return response.status_code, ms


def serve() -> None:
    """Prints the routes. Then answers each line that names one with its status and time."""
    collect_if_changed()
    Player.objects.filter(username="regular-0").update(is_staff=True, is_superuser=True)
    viewer, client = Player.objects.get(username="regular-0"), Client(HTTP_HOST="127.0.0.1")
    client.force_login(viewer)
    key, paths = client.cookies["sessionid"].value, dict(_addresses(viewer))
    body = _body(viewer)
    rival = viewer.seats.latest("pk").race.racers.exclude(player=viewer).latest("pk").player
    print(json.dumps(list(paths)), flush=True)
    for line in sys.stdin:
        route = json.loads(line)
        sent = body | {"player": str(rival)} if "races/" in route else body
        print(json.dumps(_ask(key, client, paths[route], sent)), flush=True)
