"""The real settings, with the stand-in for a push service as the only one known."""

from config.settings import *  # noqa: F403
from tests.push_service import ANY_LOOPBACK_PORT

PUSH_SERVICES = [ANY_LOOPBACK_PORT]
