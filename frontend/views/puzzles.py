"""The path's pages. They are the same for everyone, so that they can be kept for offline play."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.identity import ensure_cookies
from frontend.guide import GUIDES
from frontend.puzzle_chapters import chapters
from games.puzzles.catalogue import VARIANT


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    return render(request, "puzzles/list.html", {"chapters": chapters(), "variant": VARIANT})


@require_safe
def table(request: HttpRequest) -> HttpResponse:
    ensure_cookies(request)
    path = [
        {
            "name": chapter.name,
            "idea": chapter.idea,
            "puzzles": {each.id: "|".join(map(" ".join, each.piles)) for each in chapter.puzzles},
        }
        for chapter in chapters()
    ]
    context = {"guide": GUIDES[VARIANT.id], "path": path}
    return render(request, "puzzles/table.html", context)
