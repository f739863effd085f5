from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.access import Audited
from accounts.community import audit_actions, chat
from accounts.community.models import Destination, Topic
from accounts.community.services import channels
from accounts.services import audit
from core.admin.operations import Operation, OperationsAdmin, with_now

POSTS_SHOWN = 10


class ChannelForm(forms.ModelForm[Destination]):
    new_address = forms.CharField(
        label=_("Address"),
        max_length=2000,
        widget=forms.PasswordInput({"autocomplete": "off", "class": "vTextField"}),
        help_text=_(
            "The webhook address that Slack, Discord or Teams gives you, or "
            "matrixs://TOKEN@HOST/#ROOM. It is never shown again."
        ),
    )
    topics = forms.MultipleChoiceField(
        label=_("What to post"),
        required=False,
        choices=Topic,
        initial=Topic.values,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and (field := self.fields.get("new_address")):
            field.required, field.help_text = (
                False,
                gettext("Leave it empty to keep the one that is set."),
            )

    def clean_new_address(self) -> str:
        if address := self.cleaned_data["new_address"].strip("<>"):
            self.instance.service, self.instance.address = chat.service_of(address), address
        return str(address)


@admin.register(Destination)
class ChannelAdmin(Audited, OperationsAdmin[Destination]):
    form = ChannelForm
    list_display = ("name", "service", "last_post")
    actions = None
    change_form_template = "admin/community/channel.html"
    operations = (
        Operation(
            "test",
            _("Send a test"),
            _(
                "The worker posts one line within ten seconds. This channel's page shows"
                " how it went."
            ),
            "community.change_destination",
            with_now(channels.send_test),
            form=forms.Form,
        ),
    )

    def get_fields(self, request: HttpRequest, obj: Destination | None = None) -> Any:
        may_write = obj is None or self.has_change_permission(request)
        return ("name", "new_address", "topics") if may_write else ("name", "service")

    def save_model(self, request: Any, obj: Destination, form: Any, change: bool) -> None:
        obj.added_at = obj.added_at if change else timezone.now()
        obj.save()
        if form.has_changed():
            channels.record_change(request.user, obj, is_new=not change)

    def response_add(self, request: HttpRequest, obj: Destination, *args: Any) -> HttpResponse:
        return redirect(self.page_url("change", obj.pk))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Its posts go with it, though nobody may delete a post by itself.
        return [str(channel) for channel in objs], {}, set(), []

    def delete_model(self, request: Any, obj: Destination) -> None:
        audit.record(request.user, audit_actions.DELETED_CHANNEL, obj, service=obj.service)
        obj.delete()

    def details(self, request: HttpRequest, record: Destination) -> dict[str, Any]:
        posts = record.posts.order_by("-pk")[:POSTS_SHOWN]
        return {"posts": posts, "has_public_url": bool(settings.PUBLIC_URL)}

    @admin.display(description=_("Last post"))
    def last_post(self, channel: Destination) -> str:
        post = channel.posts.order_by("-pk").first()
        return str(post.state if post else _("None yet"))
