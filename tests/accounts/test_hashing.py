from django.contrib.auth.hashers import Argon2PasswordHasher, make_password

from accounts.models import Player
from config import settings as real_settings
from tests.callers import PASSWORD, Caller


def test_a_new_password_is_hashed_at_owasps_setting(settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    assert "$argon2id$v=19$m=19456,t=2,p=1$" in make_password(PASSWORD)


def test_an_old_hash_logs_in_and_leaves_other_devices_logged_in(guest, settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    Player.objects.create(
        username="alice", password=Argon2PasswordHasher().encode(PASSWORD, "s" * 22)
    )
    phone = Caller("alice")
    assert guest.log_in("alice").status_code == 302
    assert phone.get("me/export/").json()["player"]["name"] == "alice"
