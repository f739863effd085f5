from django.apps import AppConfig


class FairPlayConfig(AppConfig):
    name = "games.fair_play"
    verbose_name = "Fair play"
