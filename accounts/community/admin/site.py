from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.community import logos
from accounts.community.admin import site_forms
from accounts.community.models import Site
from accounts.community.services import site as writes
from core.admin.operations import Operation, OperationsAdmin, ReadOnlyAdmin
from core.routes import Upload

CHANGE = "community.change_site"


def _setting(
    slug: str,
    label: StrOrPromise,
    warning: StrOrPromise,
    form: type[forms.Form],
    **shown: Callable[[Site], object],
) -> Operation:
    """Its form opens with today's values. `shown` gives those that are not typed as stored."""
    return Operation(
        slug,
        label,
        warning,
        CHANGE,
        lambda actor, site, **fields: writes.change(actor, **fields),
        form=form,
        initial=lambda site: {
            name: shown[name](site) if name in shown else getattr(site, name)
            for name in form.base_fields
        },
    )


@admin.register(Site)
class SiteAdmin(ReadOnlyAdmin[Site], OperationsAdmin[Site]):
    fields = (
        "name",
        "accent",
        "contact",
        "shown_notice",
        "who_may_join",
        "disguise",
        "chat_language",
    )
    change_form_template = "admin/community/site.html"
    operations = (
        _setting(
            "identity",
            _("Name and colour"),
            _("They reach every page, the installed app, what players share, and mail."),
            site_forms.IdentityForm,
        ),
        Operation(
            "logo",
            _("Set the logo"),
            _(
                "It becomes the icon of the pages and of the installed app, and goes on"
                " share cards."
            ),
            CHANGE,
            lambda actor, site, file: writes.set_logo(actor, file),
            form=site_forms.LogoForm,
            upload=Upload(CHANGE, logos.MOST_BYTES, logos.LIMITS),
        ),
        Operation(
            "no-logo",
            _("Remove the logo"),
            _("The site goes back to its own icon."),
            CHANGE,
            lambda actor, site: writes.remove_logo(actor),
            applies=lambda site: site.logo_digest,
            form=forms.Form,
        ),
        _setting(
            "access",
            _("Who may join"),
            _(
                "When a site closes, its accounts stay as members, and guests are shut"
                " out until they"
                " are invited and sign up. Remove anyone who should not stay, under Players."
            ),
            site_forms.AccessForm,
            domains=lambda site: ", ".join(site.domains),
        ),
        _setting(
            "notice",
            _("Post a notice"),
            _(
                "It is shown at the top of pages, and before a daily, until the end of"
                " its last day."
            ),
            site_forms.NoticeForm,
        ),
        _setting(
            "disguise",
            _("Disguise"),
            _(
                "Each player gets the same puzzle with other cards in other places, so a friend's"
                " screen is of no use. This applies from tomorrow's dailies on."
            ),
            site_forms.DisguiseForm,
        ),
        _setting(
            "language",
            _("Language of chat"),
            _("Posts to chat are written in it. Each player reads all else in their own language."),
            site_forms.LanguageForm,
        ),
        Operation(
            "set-up",
            _("Hide the set-up list"),
            _("The list leaves the admin's first page. Its steps can still be taken."),
            CHANGE,
            lambda actor, site: writes.change(actor, hides_set_up=True),
            applies=lambda site: not site.hides_set_up,
            form=forms.Form,
        ),
    )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return redirect(self.page_url("change", 1))

    @admin.display(description=_("Notice"))
    def shown_notice(self, site: Site) -> str:
        if not site.current_notice:
            return gettext("None")
        return gettext("%(notice)s (until %(day)s)") % {
            "notice": site.notice,
            "day": site.notice_until,
        }

    @admin.display(description=_("Who may join"))
    def who_may_join(self, site: Site) -> str:
        if site.members_only and site.domains:
            return gettext("Those who are invited, or have an address at: %(domains)s") % {
                "domains": ", ".join(site.domains)
            }
        return gettext("Only those who are invited") if site.members_only else gettext("Anyone")

    @admin.display(description=_("Language of chat"))
    def chat_language(self, site: Site) -> str:
        return dict(settings.LANGUAGES).get(site.language, site.language)

    @admin.display(description=_("Disguise"))
    def disguise(self, site: Site) -> str:
        if site.disguises_dailies:
            return gettext("Dailies, tournaments and challenges")
        return gettext("Tournaments and challenges")
