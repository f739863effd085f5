"""One plain form for django-allauth's providers, in place of its own pages."""

import re
from typing import Any
from urllib.parse import urlsplit

from allauth.socialaccount import admin as allauth_admin  # noqa: F401
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.access import Audited
from accounts.community import audit_actions
from accounts.community.models import Provider
from accounts.services import audit
from core.admin.operations import OperationsAdmin
from core.validators import is_loopback

# Importing their module registered the stock pages, which show secrets.
admin.site.unregister([SocialAccount, SocialApp, SocialToken])

OPENID, MICROSOFT = "openid_connect", "microsoft"
KINDS = {"google": "Google", MICROSOFT: "Microsoft", "github": "GitHub", OPENID: "OpenID Connect"}
SHARED_TENANTS = ("common", "organizations", "consumers")
# The one OpenID Connect provider's part of its callback address.
OPENID_ID = "company"
NO_TENANT = _(
    "Microsoft needs your directory’s ID. For an app that is open to all directories, write common."
)


class ProviderForm(forms.ModelForm[Any]):
    provider = forms.ChoiceField(label=_("Kind"), choices=list(KINDS.items()))
    name = forms.CharField(max_length=40, help_text=_("The button reads “Log in with” this."))
    client_id = forms.CharField(label=_("Client ID"), max_length=191)
    new_secret = forms.CharField(
        label=_("Client secret"),
        max_length=191,
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text=_("It is never shown again."),
    )
    server_url = forms.URLField(
        label=_("Issuer"), required=False, assume_scheme="https", help_text=_("For OpenID Connect.")
    )
    tenant = forms.RegexField(
        r"^[\w.-]+$",
        strip=True,
        required=False,
        help_text=_("Microsoft needs it: the Directory (tenant) ID on the app’s overview."),
    )
    admits_everyone = forms.BooleanField(
        label=_("Everyone who can log in there is a member"),
        required=False,
        help_text=_("For your own OpenID Connect provider or Microsoft tenant."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial |= self.instance.settings
            self.fields["new_secret"].required = False
            self.fields["new_secret"].help_text = gettext(
                "Leave it empty to keep the one that is set."
            )
            # Players are known by their ids there, which another issuer could give to others.
            self.fields["provider"].disabled = self.fields["server_url"].disabled = True

    def clean_server_url(self) -> str:
        typed = re.sub(r"/\.well-known/.*", "", self.cleaned_data["server_url"]).rstrip("/")
        if typed and urlsplit(typed).scheme != "https" and not is_loopback(typed):
            raise forms.ValidationError(_("An issuer’s address begins with https://."))
        return typed

    def clean(self) -> None:
        data, app = self.cleaned_data, self.instance
        kind, tenant = data.get("provider"), data.get("tenant", "").lower()
        if SocialApp.objects.filter(provider=kind).exclude(pk=app.pk).exists():
            self.add_error("provider", _("There is one of that kind already. Change that one."))
        if kind == OPENID and data.get("server_url") == "":
            self.add_error("server_url", _("OpenID Connect needs the issuer’s address."))
        if kind == MICROSOFT and data.get("tenant") == "":
            self.add_error("tenant", NO_TENANT)
        is_own = kind == OPENID or (kind == MICROSOFT and tenant not in SHARED_TENANTS)
        if data.get("admits_everyone") and not is_own:
            self.add_error("admits_everyone", _("Anyone in the world can have an account there."))
        chosen = ("server_url", "tenant", "admits_everyone")
        app.settings = {name: data[name] for name in chosen if data.get(name)}
        app.provider_id = OPENID_ID if kind == OPENID else ""
        app.secret = data.get("new_secret") or app.secret


@admin.register(Provider)
class ProviderAdmin(Audited, OperationsAdmin[Any]):
    form = ProviderForm
    fields = tuple(ProviderForm.declared_fields)
    list_display = ("name", "kind")
    actions = None
    change_form_template = "admin/community/provider.html"
    delete_confirmation_template = "admin/community/delete_provider.html"

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # Whoever runs a provider can log in as anyone who has connected it.
        return request.user.is_superuser

    has_add_permission = has_view_permission = has_delete_permission = has_change_permission

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        paths = {
            name: reverse(f"{kind}_callback", args=[OPENID_ID] if kind == OPENID else [])
            for kind, name in KINDS.items()
        }
        context["callbacks"] = [(n, request.build_absolute_uri(path)) for n, path in paths.items()]
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: Any, obj: Provider, form: Any, change: bool) -> None:
        obj.save()
        if form.has_changed():
            audit.record(request.user, audit_actions.SET_PROVIDER, obj.name, settings=obj.settings)

    def response_add(self, request: HttpRequest, obj: Provider, *args: Any) -> HttpResponse:
        self.message_user(request, _("It is on the log-in page now. Try it in a private window."))
        return redirect(self.page_url("changelist"))

    def delete_model(self, request: Any, obj: Provider) -> None:
        audit.record(request.user, audit_actions.DELETED_PROVIDER, obj.name, kind=obj.provider)
        SocialAccount.objects.filter(provider=obj.provider_id or obj.provider).delete()
        obj.delete()

    @admin.display(description=_("Kind"))
    def kind(self, provider: Provider) -> str:
        return KINDS[provider.provider]
