"""Where a password link leads. Opening it changes nothing, since chat services open links too."""

from allauth.account.forms import SetPasswordForm
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.services import password_links
from core.formats import isolated
from frontend.views.account import show_or_submit


@show_or_submit
@never_cache
def set_password(request: HttpRequest, id: int, secret: str) -> HttpResponse:
    if link := password_links.find(id, secret, timezone.now()):
        posted = request.POST if request.method == "POST" else None
        form = SetPasswordForm(data=posted, user=link.player)
        if not form.is_valid():
            context = {"form": form, "player": link.player}
            return render(request, "account/new_password.html", context)
        if password_links.use(link, form.cleaned_data["password1"]):
            done = _("The new password is set. Log in with it as %(name)s.")
            messages.success(request, done % {"name": isolated(link.player)})
            return redirect("account_login")
    return render(request, "account/password_link_gone.html")
