from django.conf import settings
from django.utils.translation import get_language, get_language_from_request
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import identity
from accounts.services import languages


class LanguageSerializer(serializers.Serializer[None]):
    language = serializers.ChoiceField(settings.LANGUAGES, allow_blank=True)


@extend_schema(request=LanguageSerializer, responses=LanguageSerializer)
@api_view(["GET", "POST"])
def language(request: Request) -> Response:
    """The caller's language. POST chooses one, or with "" leaves it to Accept-Language."""
    if request.method != "POST":
        identity.ensure_cookies(request)
        return Response({"language": get_language()})
    given = LanguageSerializer(data=request.data)
    given.is_valid(raise_exception=True)
    chosen = request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = given.validated_data["language"]
    seen = get_language_from_request(request)
    if player := identity.current_player(request._request):
        languages.choose_in_browser(player, identity.guest_key(request), chosen, seen=seen)
    response = Response({"language": seen})
    identity.set_cookie(response, settings.LANGUAGE_COOKIE_NAME, chosen, httponly=True)
    return response
