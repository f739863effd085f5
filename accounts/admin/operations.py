"""Admin pages whose records change only through named operations, each confirmed with a reason."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse

from accounts.errors import Refusal

Record = TypeVar("Record", bound=Model)


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=300, help_text="Goes in the audit log.")


@dataclass(frozen=True)
class Operation:
    slug: str
    label: str
    # What will happen, shown before it does.
    warning: str
    permission: str
    # A service, called with the actor, the record and the form's fields.
    run: Callable[..., object]
    applies: Callable[[Any], object] = lambda record: True
    form: type[forms.Form] = ReasonForm
    # For an operation that only uncovers something: the detail whose showing makes it needless.
    reveals: str = ""


class ReadOnlyAdmin(admin.ModelAdmin[Record]):
    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Record | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Record | None = None) -> bool:
        return False


class OperationsAdmin(admin.ModelAdmin[Record]):
    operations: Sequence[Operation] = ()
    change_form_template = "admin/accounts/with_operations.html"

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<int:pk>/do/<slug:slug>/", self.operation_view, "operation"),
            *super().get_urls(),
        ]

    def route(self, pattern: str, view: Callable[..., Any], name: str) -> URLPattern:
        return path(pattern, self.admin_site.admin_view(view), name=self.url_name(name))

    def url_name(self, name: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{name}"

    def page_context(self, request: HttpRequest, title: str) -> dict[str, Any]:
        return self.admin_site.each_context(request) | {"opts": self.opts, "title": title}

    def details(self, request: HttpRequest, record: Record) -> dict[str, Any]:
        """More for a record's page."""
        return {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if record := context["original"]:
            details = self.details(request, record)
            context["operations"] = [
                (
                    operation.label,
                    reverse(
                        f"admin:{self.url_name('operation')}", args=[record.pk, operation.slug]
                    ),
                )
                for operation in self.operations
                if request.user.has_perm(operation.permission) and operation.applies(record)
                if details.get(operation.reveals) is None
            ]
            context |= details | {"title": str(record), "subtitle": None}
        return super().render_change_form(request, context, *args, **kwargs)

    def operation_view(self, request: HttpRequest, pk: int, slug: str) -> HttpResponse:
        operation = next(
            (operation for operation in self.operations if operation.slug == slug), None
        )
        if operation is None:
            raise Http404
        if not request.user.has_perm(operation.permission):
            raise PermissionDenied
        record = get_object_or_404(self.get_queryset(request), pk=pk)
        back = reverse(f"admin:{self.url_name('change')}", args=[pk])
        form = operation.form(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                operation.run(request.user, record, **form.cleaned_data)
            except Refusal as refusal:
                form.add_error(None, str(refusal))
            else:
                if not operation.reveals:
                    self.message_user(request, f"Done: {operation.label.lower()}.")
                return redirect(back)
        context = {"operation": operation, "form": form, "back": back, "subtitle": record}
        return render(
            request,
            "admin/accounts/operation.html",
            self.page_context(request, operation.label) | context,
        )
