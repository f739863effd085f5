"""The manual's own text, for drills to run."""

import re

from tests.sites import ROOT


def text():
    return "\n".join(page.read_text() for page in sorted((ROOT / "docs").rglob("*.md")))


def setting(name, like=""):
    [value] = set(re.findall(rf"^(?:export )?{name}='?([^\s']*{like}[^\s']*)", text(), re.M))
    return value


def linked_file(name):
    assert re.search(rf"\]\((\S*/)?{re.escape(name)}\)", text()), f"No page links to {name}."
    return ROOT / "docs/hosting" / name


def with_our_own(source, replacements):
    """Only what any host would change: names, ports and paths."""
    for theirs, ours in replacements.items():
        assert theirs in source
        source = source.replace(theirs, str(ours))
    return source
