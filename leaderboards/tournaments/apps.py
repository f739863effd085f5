from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "leaderboards.tournaments"
    # Its tables and permissions are named by this.
    label = "events"
    verbose_name = "Tournaments"
