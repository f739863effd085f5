"""The systemd unit and the files for Prometheus, each checked by its own tool."""

import re
import subprocess
import sys
from pathlib import Path

import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests import programs
from tests.drills import manual
from tests.sites import Site

CASES = Path(__file__).with_name("alert_cases.yml")


def checked_by(program, *arguments):
    command = [programs.find(program), *arguments]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == 0, done.stdout
    return done.stdout


def rules():
    [group] = yaml.safe_load(manual.linked_file("alerts.yml").read_text())["groups"]
    return group["rules"]


def test_systemd_accepts_the_unit(tmp_path):
    # It wants the program to exist.
    ours = {"/opt/tens/bin/tens": sys.executable}
    unit = tmp_path / "tens.service"
    unit.write_text(manual.with_our_own(manual.linked_file(unit.name).read_text(), ours))
    # A misspelt line is only a warning.
    assert unit.name not in checked_by("systemd-analyze", "verify", "--recursive-errors=no", unit)


def test_prometheus_accepts_its_files_and_each_alert_fires_when_it_should():
    checked_by("promtool", "check", "config", manual.linked_file("prometheus.yml"))
    checked_by("promtool", "check", "rules", manual.linked_file("alerts.yml"))
    checked_by("promtool", "test", "rules", CASES)
    tried = set(re.findall(r"alertname: (\w+)", CASES.read_text()))
    assert tried == {rule["alert"] for rule in rules()}


def test_every_metric_and_label_that_the_rules_name_is_one_that_the_site_gives(tmp_path):
    site = Site(tmp_path, role="web", TENS_METRICS_TOKEN="token").with_a_head_start()
    with site:
        site.run("backup").check_returncode()
        site.get("/")
        scraped = site.get("/metrics", Authorization="Bearer token").raise_for_status().text
    families = text_string_to_metric_families(scraped)
    given = {sample.name: set(sample.labels) for family in families for sample in family.samples}
    # Prometheus adds this one.
    given["up"] = {"job"}

    for rule in rules():
        bare = re.sub(r'by \(job\)|\[\w+\]|".*?"', "", rule["expr"])
        # Any word that is not a function.
        named = re.findall(r"\b([a-z_]\w*)\b(?!\s*\()(?:\{(.*?)\})?", bare)
        assert named
        for metric, labels in named:
            assert set(re.findall(r"\w+", labels)) <= given[metric]
