"""The entry point that `tens serve` and `tens web` run."""

from config.hosting.loaded_site import handler  # isort: split

from config.hosting.front_door import FrontDoor

application = FrontDoor(handler)
