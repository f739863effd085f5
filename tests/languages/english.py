"""Finding English on a page that should have none."""

import re
from html.parser import HTMLParser

from tests.languages.tour import TYPED

READ_ALOUD = ("aria-label", "title", "alt", "placeholder", "data-untimed", "data-share")
DESCRIPTIONS = ("description", "og:title", "og:description", "og:image:alt")
NOT_PROSE = ("script", "style", "code", "pre", "kbd", "bdi", "textarea")
WITHOUT_AN_END = ("area", "br", "col", "hr", "img", "input", "link", "meta")
# Names of things, addresses, and codes of any kind.
SAME_EVERYWHERE = re.compile(
    r"\S+[@/]\S+|\w*\d\w*|\b(Tens|UTC|CSV|API|QR|JSON|SHA|PIN|IP|URL|GitHub|Cookie|Shift|Enter"
    r"|PNG|JPEG|WebP|HTTPS?|UUID|JavaScript|macOS|Chrome|Edge|Firefox|Safari|iPhone|iPad"
    rf"|{'|'.join(TYPED)})\b",
    re.ASCII,
)


def english_in(text):
    """Its words in Latin letters. A card's rank is a single one."""
    return re.findall(r"[A-Za-z]{2,}", SAME_EVERYWHERE.sub(" ", text))


class Prose(HTMLParser):
    """All that a page shows or reads aloud, hidden parts included."""

    def __init__(self, html):
        super().__init__()
        self.texts, self._open = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        has_own_language = tag != "html" and "lang" in attributes
        is_exempt = tag in NOT_PROSE or attributes.get("translate") == "no" or has_own_language
        if not is_exempt:
            self.texts += filter(None, map(attributes.get, READ_ALOUD))
        if tag == "meta" and attributes.get("name", attributes.get("property")) in DESCRIPTIONS:
            self.texts.append(attributes["content"])
        if tag not in WITHOUT_AN_END:
            self._open.append((tag, is_exempt))

    def handle_endtag(self, tag):
        if tag in dict(self._open):
            while self._open.pop()[0] != tag:
                pass

    def handle_data(self, data):
        if not any(is_exempt for _, is_exempt in self._open):
            self.texts.append(data)


def english_on(html):
    return [" ".join(text.split()) for text in Prose(html).texts if english_in(text)]
