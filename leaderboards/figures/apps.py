from django.apps import AppConfig


class FiguresConfig(AppConfig):
    name = "leaderboards.figures"
