"""A few words of a language, for tests that must not depend on its catalogue's wording."""

from django.utils.translation import trans_real


def translate(monkeypatch, language, words):
    """A key with a context is the context, \\x04, and the message."""
    catalogue = trans_real.translation(language)._catalog
    monkeypatch.setattr(catalogue, "_catalogs", [words, *catalogue._catalogs])
    monkeypatch.setattr(catalogue, "_plurals", [catalogue._plurals[0], *catalogue._plurals])


def speaking(caller, language):
    caller.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return caller
