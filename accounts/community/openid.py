"""The step of an OpenID Connect log-in in which the site shows the provider its secret."""

from typing import Any
from urllib.parse import quote

from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.http import HttpRequest, HttpResponse

from accounts.community.provider_errors import BAD_CLIENT, field_of


class Adapter(OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    def get_access_token_data(
        self, request: HttpRequest, app: Any, client: Any, **more: Any
    ) -> Any:
        """A provider lists the ways that it knows, but takes only one from each of its clients."""
        known = self.openid_config.get("token_endpoint_auth_methods_supported", [])
        try:
            _show_secret(client, app, by_basic="client_secret_post" not in known)
            return super().get_access_token_data(request, app, client, **more)
        except OAuth2Error as error:
            if field_of(error, "error") not in BAD_CLIENT:
                raise
        _show_secret(client, app, by_basic=not client.basic_auth)
        return super().get_access_token_data(request, app, client, **more)


def _show_secret(client: Any, app: Any, *, by_basic: bool) -> None:
    client.basic_auth = by_basic
    # For Basic, RFC 6749 (section 2.3.1) has both encoded first.
    client.consumer_key, client.consumer_secret = (
        quote(text, safe="") if by_basic else text for text in (app.client_id, app.secret)
    )


def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    response: HttpResponse = OAuth2CallbackView.adapter_view(Adapter(request, provider_id))(request)
    return response
