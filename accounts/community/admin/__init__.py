from accounts.community.admin import channels, invitations, providers, site  # noqa: F401
