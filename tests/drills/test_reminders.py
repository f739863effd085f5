from tests.drills.players import Player
from tests.push_service import PushService
from tests.sites import Site
from tests.stores import wait_for


def test_a_real_worker_sends_a_reminder_with_the_key_made_at_the_first_start(tmp_path):
    with Site(tmp_path, DJANGO_SETTINGS_MODULE="tests.pushing_site") as site, PushService() as push:
        player = Player(site.url, "alice").sign_up()
        browser = push.new_browser(site.python("print(SigningKey.objects.get().public)"))
        player.post("me/reminders/", {"hour": 8, "zone": "UTC"} | browser.subscription)
        site.python("from django.utils.timezone import now; Reminder.objects.update(due_at=now())")
        [message] = wait_for(lambda: browser.messages, "the reminder")
        assert message["title"] == "Today’s Tens is ready"
