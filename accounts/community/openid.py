"""The step of an OpenID Connect log-in in which the site shows the provider its secret."""

from typing import Any
from urllib.parse import quote

from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.http import HttpRequest, HttpResponse

from accounts.community.provider_errors import BAD_CLIENT, field_of

BASIC, IN_THE_BODY = "client_secret_basic", "client_secret_post"


class Adapter(OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    def get_access_token_data(
        self, request: HttpRequest, app: Any, client: Any, **more: Any
    ) -> Any:
        """A provider lists the ways that it knows, but takes only one from each of its clients."""
        known = self.openid_config.get("token_endpoint_auth_methods_supported", [BASIC])
        if IN_THE_BODY in known:
            try:
                client.basic_auth = False
                return super().get_access_token_data(request, app, client, **more)
            except OAuth2Error as error:
                if BASIC not in known or field_of(error, "error") not in BAD_CLIENT:
                    raise
        client.basic_auth = True
        # RFC 6749, section 2.3.1, has both encoded first.
        client.consumer_key = quote(app.client_id, safe="")
        client.consumer_secret = quote(app.secret, safe="")
        return super().get_access_token_data(request, app, client, **more)


def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    response: HttpResponse = OAuth2CallbackView.adapter_view(Adapter(request, provider_id))(request)
    return response
