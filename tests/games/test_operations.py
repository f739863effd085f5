"""An editor's forms: what they open with, what they say, and sending them twice."""

import pytest

from accounts.models import AuditRecord
from games.models import Challenge, DailySwitch
from games.services import editing
from leaderboards.roles import EDITORS
from tests.boards import first_seed
from tests.callers import Caller, at_once, staff
from tests.pages import hidden_fields, text_of

SEED = first_seed("tens", winnable=True)
# The record, the operation, and what is typed.
OPERATIONS = [
    ("tomorrow", "reroll", {"level": 2}),
    ("tomorrow", "seed", {"seed": SEED}),
    ("tomorrow", "preview", {}),
    ("daily", "title", {"title": "New year"}),
    ("daily", "void", {}),
    ("switch", "off", {}),
]
each_operation = pytest.mark.parametrize(
    ("record", "operation", "typed"), OPERATIONS, ids=[row[1] for row in OPERATIONS]
)


@pytest.fixture
def switch(daily):
    return DailySwitch.objects.get_or_create(variant="tens")[0]


def form_url(record, operation):
    return f"/admin/games/{record._meta.model_name}/{record.pk}/do/{operation}/"


def everything():
    return [list(model.objects.order_by("pk").values()) for model in (Challenge, AuditRecord)]


@each_operation
def test_sent_twice_it_has_the_effect_and_the_ending_of_once(
    request, editor, record, operation, typed
):
    record = request.getfixturevalue(record)
    fields = hidden_fields(editor.page(form_url(record, operation))) | typed
    first = editor.do(record, operation, **fields)
    ending, state = text_of(editor.page(first.url)), everything()

    second = editor.do(record, operation, **fields)
    assert everything() == state
    assert text_of(editor.page(second.url)) == ending
    assert AuditRecord.objects.count() == 1


@pytest.mark.django_db(transaction=True)
@each_operation
def test_sent_twice_at_once_it_is_done_once(request, editor, record, operation, typed):
    record = request.getfixturevalue(record)
    fields = hidden_fields(editor.page(form_url(record, operation))) | typed
    replies = at_once(*[lambda: editor.do(record, operation, **fields)] * 2)
    assert [reply.status_code for reply in replies] == [302, 302]
    assert AuditRecord.objects.count() == 1


def test_a_reroll_from_a_fresh_form_rolls_again(editor, tomorrow):
    for _ in range(2):
        fields = hidden_fields(editor.page(form_url(tomorrow, "reroll")))
        editor.do(tomorrow, "reroll", level=2, **fields)
    assert AuditRecord.objects.filter(action="rerolled").count() == 2


def test_a_reroll_does_not_replace_a_deal_that_someone_else_has_just_chosen(editor, tomorrow):
    fields = hidden_fields(editor.page(form_url(tomorrow, "reroll")))
    staff("eddie", EDITORS).do(tomorrow, "seed", seed=SEED)
    assert "changed since you opened" in editor.do(tomorrow, "reroll", level=2, **fields).text
    assert Challenge.objects.get(pk=tomorrow.pk).seed == SEED


def test_a_second_void_keeps_the_first_reason_and_says_so(editor, daily):
    editor.do(daily, "void", reason="It leaked")
    second = editor.do(daily, "void", reason="Other words")
    assert "nothing was changed" in editor.page(second.url)
    editing.void(editor.player, daily, "Straight to the service")
    assert Challenge.objects.get().void_reason == "It leaked"


def test_an_operation_that_does_not_apply_has_no_form(editor, daily, switch):
    page = editor.page(form_url(daily, "reroll"))
    assert "its deal cannot change" in page
    assert "Confirm" not in page
    assert editor.client.get(form_url(switch, "on")).status_code == 302


def test_reroll_opens_with_the_days_level(editor, tomorrow):
    assert '<option value="6" selected>Tough' in editor.page(form_url(tomorrow, "reroll"))


def test_the_title_form_opens_with_the_title(editor, daily):
    editor.do(daily, "title", title="New year")
    assert 'name="title" value="New year"' in editor.page(form_url(daily, "title"))


def test_void_says_that_it_is_of_one_variant(editor, daily):
    assert "Voids only Tens, 2027-01-01, not the other" in editor.page(form_url(daily, "void"))


def test_a_seed_with_a_stray_letter_is_told_which(editor, tomorrow):
    reply = editor.do(tomorrow, "seed", seed=f"{SEED[:9]}o{SEED[10:]}")
    assert "Character 10 of this one is 'o'." in text_of(reply.text)


def test_no_made_up_filter_breaks_a_list(daily):
    boss, huge = Caller("boss", is_staff=True, is_superuser=True), "9" * 30
    dates = [f"date__year={year}" for year in (huge, "9999", "0", "x", "2027&date__year=x")]
    dates += [f"date__year=2027&date__month={month}" for month in (huge, "13", "2&date__day=30")]
    dates += ["date__month=2&date__day=30", "date__day=1", "date__regex=(", "date__range=1"]
    paths = [f"games/challenge/?{query}" for query in dates]
    paths += [f"games/challenge/?{name}={huge}" for name in ("difficulty__exact", "p", "o")]
    paths += [f"games/challenge/{huge}/do/void/", f"leaderboards/tally/{huge}/results.csv"]
    paths += ["leaderboards/season/?start__regex=(", "fair_play/review/?session__verdict__isnull=x"]
    statuses = {path: boss.client.get(f"/admin/{path}").status_code for path in paths}
    assert {path for path, status in statuses.items() if status >= 500} == set()
    assert "Tens" in boss.page("/admin/games/challenge/?date__year=2027&date__month=1&date__day=1")
