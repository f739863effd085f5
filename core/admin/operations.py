"""Admin pages whose records change only through named operations, each one confirmed first."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model, UUIDField
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core.admin.lists import StrictListAdmin
from core.errors import Refusal
from core.routes import Upload, route

Record = TypeVar("Record", bound=Model)
# The session's key for the last form that changed something, and when it did.
LAST_DONE = "last_operation"
# Long enough for a second click on a slow server.
REPEAT_SECONDS = 30


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=300, help_text=_("Goes in the audit log."))


@dataclass(frozen=True)
class Operation:
    """A button on a record's page, which leads to a form that confirms it."""

    slug: str
    label: StrOrPromise
    # What will happen, shown above the form. {record} stands for the record.
    warning: StrOrPromise
    permission: str
    # A service, called with the actor, the record and the form's fields. Two requests at once can
    # both pass `applies`, so the service itself must be safe to repeat. It writes to the audit
    # log if, and only if, it changes something.
    run: Callable[..., object]
    # While this is false the button is hidden, and the service is not called.
    applies: Callable[[Any], object] = lambda record: True
    form: type[forms.Form] = ReasonForm
    # The values that the form opens with.
    initial: Callable[[Any], dict[str, Any]] = lambda record: {}
    # Why it does not apply. Leave it empty if the only cause is that it has been done already.
    refusal: StrOrPromise = ""
    # For an operation that only shows something hidden: that thing's key in `details`. The button
    # goes once it is shown.
    reveals: str = ""
    # For a form with a file that may be larger than other bodies.
    upload: Upload | None = None


class ReadOnlyAdmin(StrictListAdmin[Record]):
    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Record | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Record | None = None) -> bool:
        return False


class OperationsAdmin(StrictListAdmin[Record]):
    operations: Sequence[Operation] = ()
    change_form_template = "admin/with_operations.html"

    def get_urls(self) -> list[URLPattern]:
        key = "uuid" if isinstance(self.opts.pk, UUIDField) else "int"
        confirm = self.route(f"<{key}:pk>/do/<slug:slug>/", self.operation_view, "operation")
        # The same page, at routes that take a larger body.
        uploads = [
            route(
                f"<{key}:pk>/do/{each.slug}/",
                confirm.callback,
                {"slug": each.slug},
                name=confirm.name,
                upload=each.upload,
            )
            for each in self.operations
            if each.upload
        ]
        return [*uploads, confirm, *super().get_urls()]

    def route(self, pattern: str, view: Callable[..., Any], name: str) -> URLPattern:
        return path(pattern, self.admin_site.admin_view(view), name=self.url_name(name))

    def url_name(self, name: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{name}"

    def page_url(self, name: str, *arguments: object) -> str:
        return reverse(f"admin:{self.url_name(name)}", args=arguments)

    def page_context(self, request: HttpRequest, title: StrOrPromise) -> dict[str, Any]:
        return self.admin_site.each_context(request) | {"opts": self.opts, "title": title}

    def details(self, request: HttpRequest, record: Record) -> dict[str, Any]:
        """Extra template context for a record's page."""
        return {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if record := context["original"]:
            details = self.details(request, record)
            context["operations"] = [
                (operation.label, self.page_url("operation", record.pk, operation.slug))
                for operation in self.operations
                if request.user.has_perm(operation.permission) and operation.applies(record)
                if details.get(operation.reveals) is None
            ]
            context |= details | {"title": str(record), "subtitle": None}
        return super().render_change_form(request, context, *args, **kwargs)

    def operation_view(self, request: HttpRequest, pk: object, slug: str) -> HttpResponse:
        operation = next((each for each in self.operations if each.slug == slug), None)
        if operation is None:
            raise Http404
        if not request.user.has_perm(operation.permission):
            raise PermissionDenied
        record = get_object_or_404(self.get_queryset(request), pk=pk)
        sent, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
        form = operation.form(sent, files, initial=operation.initial(record))
        if not operation.applies(record):
            if operation.refusal:
                return self._confirmation_page(request, operation, record, form=None)
            return self._report(request, operation, record, changed=False)
        if form.is_valid():
            try:
                changed = _run(operation, request.user, record, form)
            except Refusal as refusal:
                form.add_error(None, str(refusal))
            else:
                return self._report(request, operation, record, changed=changed)
        return self._confirmation_page(request, operation, record, form)

    def _report(
        self, request: HttpRequest, operation: Operation, record: Record, *, changed: bool
    ) -> HttpResponse:
        """The second of two submits ends as the first did."""
        sent, now = _digest_of_form(request), time.time()
        if changed:
            request.session[LAST_DONE] = [sent, now]
        last, at = request.session.get(LAST_DONE, ["", 0])
        if not operation.reveals:
            if last == sent and now - at < REPEAT_SECONDS:
                messages.info(request, _("Done: %(what)s.") % {"what": operation.label})
            else:
                messages.warning(request, _("That was so already, and nothing was changed."))
        return redirect(self.page_url("change", record.pk))

    def _confirmation_page(
        self, request: HttpRequest, operation: Operation, record: Record, form: forms.Form | None
    ) -> HttpResponse:
        warning, back = operation.warning.format(record=record), self.page_url("change", record.pk)
        about = {"subtitle": record, "refusal": operation.refusal}
        return self.form_page(request, operation.label, warning, form, back, **about)

    def form_page(
        self,
        request: HttpRequest,
        title: StrOrPromise,
        warning: StrOrPromise,
        form: forms.Form | None,
        back: str,
        **more: object,
    ) -> HttpResponse:
        context = self.page_context(request, title) | {"warning": warning, "form": form}
        return render(request, "admin/operation.html", context | {"back": back} | more)


def _run(operation: Operation, actor: Any, record: Model, form: forms.Form) -> bool:
    """Whether it changed anything, which a service says by writing to the audit log."""
    before = actor.audited_actions.last()
    operation.run(actor, record, **form.cleaned_data)
    return bool(actor.audited_actions.last() != before)


def _digest_of_form(request: HttpRequest) -> str:
    typed = [field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken"]
    return sha256(repr([request.method, request.path, typed]).encode()).hexdigest()


def with_now(service: Callable[..., object]) -> Callable[..., object]:
    """Adapts a service that takes the current time to `Operation.run`."""
    return lambda actor, record, **fields: service(actor, record, timezone.now(), **fields)
