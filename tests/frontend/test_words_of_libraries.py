"""What Django, DRF and django-allauth say on our pages."""

import inspect
import re

import pytest
from django.contrib.auth import password_validation
from django.utils import translation
from rest_framework import exceptions, fields

from config.http import errors
from frontend import borrowed_text
from tests.translations import speaking, translate


def test_allauths_labels_are_in_our_words(alice):
    labels = re.findall(r"<label[^>]*>(.*?)</label>", alice.page("/accounts/password/change/"))
    assert labels[-3:] == ["Current password", "New password", "New password (again)"]


def test_a_german_label_is_ours_and_keeps_its_capitals(monkeypatch, alice):
    translate(monkeypatch, "de", {"Current password": "Dein Passwort"})
    assert ">Dein Passwort</label>" in speaking(alice, "de").page("/accounts/password/change/")


def test_each_borrowed_message_is_still_its_librarys():
    source = "".join(map(inspect.getsource, (password_validation, exceptions, fields)))
    too_short, least_length, *others = borrowed_text.MESSAGES
    validator = password_validation.MinimumLengthValidator()
    with translation.override(None):
        assert too_short % 8 == validator.get_error_message()
        assert least_length % {"min_length": 8} == validator.get_help_text()
    assert [message for message in others if message not in source] == []


@pytest.mark.parametrize("wait", [1, 30])
def test_a_throttled_caller_is_told_the_wait_once_in_a_sentence_of_ours(monkeypatch, wait):
    monkeypatch.setattr(errors, "ngettext", lambda one, many, count: "Noch %(wait)d s.")
    reply = errors.api_exception_handler(exceptions.Throttled(wait, "Zu viele."), {})
    assert reply.data == {"code": "throttled", "detail": f"Zu viele. Noch {wait} s."}
    assert reply["Retry-After"] == str(wait)
