import re
from typing import Any

from django import forms
from django.conf import settings
from django.core.validators import DomainNameValidator, EmailValidator, URLValidator
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.community import logos, palette
from core.outbox.addresses import readable_domain
from core.validators import validate_one_line

MOST_DOMAINS = 20


class IdentityForm(forms.Form):
    name = forms.CharField(max_length=40, validators=[validate_one_line])
    accent = forms.CharField(
        label=_("Accent colour"),
        required=False,
        max_length=40,
        help_text=_(
            "Such as #0b5fff or navy. It is made lighter or darker where text needs that. "
            "Leave it empty for the usual green."
        ),
    )
    contact = forms.CharField(
        required=False, max_length=190, help_text=_("An e-mail address or a web page, for help.")
    )

    def clean_accent(self) -> str:
        try:
            return self.cleaned_data["accent"] and palette.parse(self.cleaned_data["accent"])
        except ValueError:
            raise forms.ValidationError(_("That is not a colour. Write it like #0b5fff.")) from None

    def clean_contact(self) -> str:
        typed: str = re.sub(r"(?i)^mailto:", "", self.cleaned_data["contact"])
        problem = _("That is neither an e-mail address nor a web page’s.")
        if "@" in typed and "/" not in typed:
            EmailValidator(problem)(typed)
        elif typed:
            typed = typed if "://" in typed else f"https://{typed}"
            URLValidator(["http", "https"], message=problem)(typed)
        return typed


class LanguageForm(forms.Form):
    language = forms.ChoiceField(choices=settings.LANGUAGES)


class NoticeForm(forms.Form):
    notice = forms.CharField(
        required=False, max_length=200, help_text=_("Leave it empty to take the notice down.")
    )
    notice_until = forms.DateField(
        label=_("Last day"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )

    def clean(self) -> None:
        until = self.cleaned_data.get("notice_until")
        if not self.cleaned_data.get("notice") or self.has_error("notice_until"):
            self.cleaned_data["notice_until"] = None
        elif until is None or until < timezone.localdate():
            self.add_error("notice_until", _("A notice needs a last day, today or later."))


class LogoForm(forms.Form):
    file = forms.FileField(
        label=_("Picture"),
        help_text=logos.LIMITS,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
    )

    def clean_file(self) -> Any:
        if self.cleaned_data["file"].size > logos.MOST_BYTES:
            raise forms.ValidationError(_("That file is too large. A logo has at most 15 MB."))
        return self.cleaned_data["file"]


class AccessForm(forms.Form):
    members_only = forms.BooleanField(
        required=False, help_text=_("A stranger then sees the log-in page and nothing else.")
    )
    domains = forms.CharField(
        required=False,
        max_length=1000,
        help_text=_(
            "Such as example.com. Whoever verifies an e-mail address at one of them is a "
            "member, with no invitation. The site has to be able to send mail."
        ),
    )

    def clean_domains(self) -> list[str]:
        words = re.findall(r"[^\s,;]+", self.cleaned_data["domains"].lower())
        domains = sorted({readable_domain(word.rpartition("@")[2]) for word in words})
        if len(domains) > MOST_DOMAINS:
            raise forms.ValidationError(
                _("A site may have %(most)d domains at most."), params={"most": MOST_DOMAINS}
            )
        for domain in domains:
            problem = _("“%(value)s” is not a domain, such as example.com.")
            DomainNameValidator(message=problem)(domain)
        return domains


class DisguiseForm(forms.Form):
    disguises_dailies = forms.BooleanField(label=_("Disguise the dailies"), required=False)
