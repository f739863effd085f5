from accounts.community.admin import channels, invitations, members, providers, site  # noqa: F401
