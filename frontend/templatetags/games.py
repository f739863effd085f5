from django import template

from games.models import GameSession

register = template.Library()


@register.filter
def game_with_id(session_id: str) -> GameSession | None:
    """A notice stores the id, and takes the rest from the game's occasion."""
    return GameSession.objects.filter(pk=session_id).first()
