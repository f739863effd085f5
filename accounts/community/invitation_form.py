"""Shared by the admin and `tens invite`."""

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.community.services import members


class InvitationForm(forms.Form):
    label = forms.CharField(required=False, max_length=60, help_text=_("For staff, such as Sales."))
    days = forms.IntegerField(
        label=_("Days until it expires"),
        required=False,
        initial=members.USUAL_DAYS,
        min_value=1,
        max_value=365,
        help_text=_("Leave it empty for a link that never does."),
    )
    most_uses = forms.IntegerField(
        label=_("How many may join by it"),
        required=False,
        min_value=1,
        max_value=100_000,
        help_text=_("Leave it empty for no limit."),
    )
