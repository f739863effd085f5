import pytest

from accounts.models import AuditRecord, Player
from tests.callers import PASSWORD, Caller

pytestmark = pytest.mark.storeless


def posts_of(person):
    posts = []
    person.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    return posts


def test_a_form_is_posted_once_while_its_reply_is_awaited(person):
    Caller("alice")
    person.log_in("alice").visit("/accounts/")
    posts = posts_of(person)
    # No content leaves the page where it is, as a slow reply does.
    person.page.route("**/accounts/", lambda route: route.fulfill(status=204))
    with person.page.expect_response("**/accounts/"):
        person.press("Change name")
    person.page.press("[name=username]", "Enter")
    person.visit("/privacy/")
    assert len(posts) == 1


def test_the_second_half_of_a_double_click_does_not_submit_the_admins_next_page(person):
    Caller("boss", is_staff=True, is_superuser=True)
    player = Caller("alice").player
    person.log_in("boss").visit(f"/admin/accounts/player/{player.pk}/do/ban/")
    person.page.fill("[name=reason]", "Rude")
    person.button("Confirm").hover()
    person.page.mouse.down(click_count=2)
    person.page.mouse.up(click_count=2)
    person.page.fill("[name=reason]", "Meant")
    person.submit("Confirm")
    assert AuditRecord.objects.get().reason == "Meant"


def test_without_script_a_sign_up_whose_first_reply_is_dropped_logs_in(new_person, server):
    person = new_person(java_script_enabled=False).visit("/accounts/signup/")
    person.page.fill("[name=username]", "newcomer")
    for field in ("password1", "password2"):
        person.page.fill(f"[name={field}]", PASSWORD)
    cookies = person.context.cookies()

    def drop_the_reply(route):
        route.fetch(max_redirects=0)
        person.context.clear_cookies()
        person.context.add_cookies(cookies)
        route.fulfill(status=204)

    person.page.route("**/accounts/signup/", drop_the_reply, times=1)
    with person.page.expect_response("**/accounts/signup/"):
        person.press("Sign up")
    assert Player.objects.get().username == "newcomer"
    person.submit("Sign up")
    person.sees("Logged in as newcomer")
