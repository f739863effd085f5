"""What the apps above may hear. Each is sent inside the transaction that made it true."""

from django.dispatch import Signal

# player: an account that has just been banned or unbanned.
ban_changed = Signal()
# player: an account that has just been logged out on every device.
logins_ended = Signal()
# player: an account whose new password has just ended its other logins.
password_changed = Signal()
# player, browser (its guest key) and language: what that browser shows from now on.
language_chosen = Signal()
# site: the settings, which have just changed.
site_changed = Signal()
# player: an account that has just been removed from a members' site.
member_removed = Signal()
