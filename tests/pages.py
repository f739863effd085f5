"""Reading a page as a browser would, without one."""

import html
import re


def text_of(page):
    """What the page says, on one line."""
    inline = re.sub(r"</?(?:a|b|bdi)\b[^>]*>", "", page)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", inline)).split())


def link_in(page, name):
    """Where the link with this text leads, or None."""
    found = re.search(rf'<a [^>]*href="([^"]*)"[^>]*>{re.escape(name)}</a>', page)
    return found and html.unescape(found[1])


def hidden_fields(page):
    """Without the CSRF token, so that a repeat reaches the service, as another tab's does."""
    found = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page))
    del found["csrfmiddlewaretoken"]
    return found


def main_buttons(page):
    """Where each link leads that is drawn as a filled button."""
    return re.findall(r'<a class="button" href="([^"]*)"', page)
