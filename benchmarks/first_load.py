"""What a first visit to `/` fetches, by Chromium's count."""

from benchmarks.lab import Lab, report
from tests.browser.driver import chromium


def measure(lab: Lab) -> None:
    with lab.site() as site, chromium() as browser:
        page, requests = browser.new_context(service_workers="block").new_page(), []
        page.on("requestfinished", lambda request: requests.append(request))
        page.goto(site.url, wait_until="networkidle")
        sizes = [request.sizes() for request in requests]
    kilobytes = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) / 1000
    figure = f"{kilobytes:.1f} KB in {len(sizes)} replies"
    report("The first load of /, with headers", figure, "-", "74 KB", kilobytes <= 74)
