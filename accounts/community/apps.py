from django.apps import AppConfig


class CommunityConfig(AppConfig):
    name = "accounts.community"
    verbose_name = "Your site"
