"""A page's links and forms, as a browser without script would see them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class Form:
    action: str
    # What is sent if nothing is touched, as (name, value).
    values: list = field(default_factory=list)
    # The fields that a person can fill in.
    visible: set = field(default_factory=set)
    # What each submit button adds, as a dictionary.
    buttons: list = field(default_factory=list)

    def filled(self, **answers):
        fields = {}
        for name, value in self.values:
            fields.setdefault(name, []).append(value)
        return fields | answers


class Page(HTMLParser):
    """Only forms that post are kept."""

    def __init__(self, path, html):
        super().__init__()
        self.path, self.links, self.forms = path, [], []
        self._form = self._select = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "a" and attributes.get("href"):
            self.links.append(urljoin(self.path, attributes["href"]))
        elif tag == "form" and attributes.get("method", "").lower() == "post":
            self._form = Form(urljoin(self.path, attributes.get("action") or ""))
            self.forms.append(self._form)
        elif self._form:
            self._add_control(tag, attributes)

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None

    def _add_control(self, tag, attributes):
        name, value = attributes.get("name"), attributes.get("value") or ""
        kind = attributes.get("type", "submit" if tag == "button" else "text")
        if kind == "submit":
            self._form.buttons.append({name: value} if name else {})
        elif tag == "option" and "selected" in attributes:
            self._form.values.append((self._select, value))
        elif tag in ("input", "select", "textarea") and name:
            if kind != "hidden":
                self._form.visible.add(name)
            if tag == "select":
                self._select = name
            elif kind not in ("checkbox", "radio"):
                self._form.values.append((name, value))
            elif "checked" in attributes:
                self._form.values.append((name, value or "on"))


def form_at(caller, path, index=0):
    return Page(path, caller.page(path)).forms[index]
