"""The manual's links lead somewhere."""

import re

import pytest

from tests.sites import ROOT

pytestmark = pytest.mark.storeless
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def anchors_of(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


def broken_links(page):
    relative = re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose_of(page))
    return [link for link in relative if not leads_somewhere(page, link)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_told(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The server's clock\n```sh\n# comment\n```\n"
        "[a](#the-servers-clock) [b](page.md#comment) ![c](gone.png) [d](https://example.com/)"
    )
    assert broken_links(page) == ["page.md#comment", "gone.png"]
