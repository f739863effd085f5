"""Django's settings. docs/hosting/settings.md lists the environment variables that feed them."""

from datetime import timedelta
from typing import Any

import django_stubs_ext

from config.settings import environment
from config.settings.account_forms import *  # noqa: F403
from config.settings.languages import *  # noqa: F403

django_stubs_ext.monkeypatch()

DATA_DIR = environment.data_dir()
BACKUP_DIR = environment.backup_dir(DATA_DIR)
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.switch("TENS_DEBUG", default=False)
PUBLIC_URL = environment.public_url()
# Then config.http.hosts accepts any address, and the names that only a LAN can have.
ON_A_LAN = environment.switch(environment.ON_A_LAN, default=False)
ALLOWED_HOSTS = ["*"] if ON_A_LAN else environment.allowed_hosts(PUBLIC_URL)
COOKIE_PREFIX = environment.cookie_prefix()
WEB_PROCESSES = environment.web_processes()
CSRF_TRUSTED_ORIGINS = environment.trusted_origins(PUBLIC_URL)
TRUSTED_PROXIES = int(environment.choice("TENS_TRUSTED_PROXIES", "0", "1", "2", "3"))
METRICS_TOKEN = environment.text("TENS_METRICS_TOKEN")
TIME_ZONE = environment.time_zone()
REDIS_URL = environment.url("REDIS_URL", ["redis", "rediss"], "redis://host:6379/0", path=r"/?\d*")
RATE_LIMITS = environment.rate_limits()

# Earlier apps' templates win, so frontend comes before the libraries that it restyles.
INSTALLED_APPS = [
    "core",
    "core.outbox",
    "accounts",
    "accounts.community",
    "games",
    "games.fair_play",
    "games.races",
    "games.sprints",
    "games.puzzles",
    "leaderboards",
    "leaderboards.ratings",
    "leaderboards.tournaments",
    "leaderboards.figures",
    "leaderboards.progress",
    "leaderboards.progress.reminders",
    "frontend",
    "config",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.github",
    "allauth.socialaccount.providers.google",
    "allauth.socialaccount.providers.microsoft",
    "allauth.socialaccount.providers.openid_connect",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "config.http.logs.RequestLogMiddleware",
    "config.http.metrics.MetricsMiddleware",
    "config.http.proxy_headers.EdgeMiddleware",
    "config.http.cookie_prefix.CookiePrefixMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.http.compression.CompressionMiddleware",
    "config.http.language.BrowsersLanguageMiddleware",
    "config.http.errors.RefusalMiddleware",
    "frontend.form_receipts.FormReceiptMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "accounts.logins.AuthenticationMiddleware",
    "accounts.identity.IdentityCookieMiddleware",
    "config.http.language.RoutesLanguageMiddleware",
    "config.http.members_only.MembersOnlyMiddleware",
    "config.http.costly_pages.CostlyPagesMiddleware",
    "config.http.page_messages.PageMessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
# These are for files, pages and forms. A move passes through the rest: see hosting/move_batches.py.
MIDDLEWARE_NOT_FOR_MOVES = [
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.http.compression.CompressionMiddleware",
    "frontend.form_receipts.FormReceiptMiddleware",
    "django.middleware.common.CommonMiddleware",
    "config.http.costly_pages.CostlyPagesMiddleware",
    "config.http.page_messages.PageMessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
CSRF_FAILURE_VIEW = "config.http.errors.csrf_failure"

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC_URL.startswith("https:")
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if SECURE_SSL_REDIRECT else 0
# These ask for HSTS on subdomains and in browsers' preload lists, which is not ours to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "frontend.templatetags.formats",
                "frontend.templatetags.tens",
            ],
        },
    }
]

# Stores

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A frozen Redis must cost a request a moment, not a minute.
REDIS_TIMEOUTS = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
_FILE_CACHE = {
    "BACKEND": "config.stores.cache.SharedFiles",
    "LOCATION": DATA_DIR / "cache",
}
_REDIS_CACHE = {
    "BACKEND": "config.stores.cache.RedisOrFiles",
    # A list, since Django would split a text at any comma in the password.
    "LOCATION": [REDIS_URL],
    "OPTIONS": REDIS_TIMEOUTS,
}
CACHES = {"default": _REDIS_CACHE if REDIS_URL else _FILE_CACHE, "files": _FILE_CACHE}

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
WHITENOISE_ALLOW_ALL_ORIGINS = False
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.hosting.static_files.HashedModuleStorage"},
}

# How often each job runs. They are cheap when idle, so that no request ever has to send a message.
JOB_INTERVALS = {
    "core.outbox.tasks.deliver_mail": timedelta(seconds=2),
    "accounts.community.tasks.deliver_posts": timedelta(seconds=10),
    "leaderboards.tasks.refresh_rankings": timedelta(seconds=10),
    "games.races.tasks.tend_races": timedelta(seconds=10),
    "games.sprints.tasks.tend_sprints": timedelta(seconds=10),
    "leaderboards.progress.reminders.tasks.send_reminders": timedelta(seconds=10),
    "leaderboards.tournaments.tasks.tend_tournaments": timedelta(seconds=10),
    "leaderboards.tasks.announce_news": timedelta(seconds=20),
    "games.tasks.settle_challenges": timedelta(seconds=20),
    "leaderboards.tasks.check_pacing": timedelta(minutes=2),
    "leaderboards.figures.tasks.roll_up_figures": timedelta(minutes=15),
    "games.tasks.prepare_challenges": timedelta(minutes=15),
    "config.tasks.tend_backups": timedelta(minutes=15),
    "leaderboards.tasks.renumber_tables": timedelta(days=1),
    "accounts.tasks.prune_guests": timedelta(days=1),
}

# The most of a web process's time that goes on storing races' results ahead of the job.
RACE_SETTLING_SHARE = 0.02

# Accounts

# How long a process may go on with the site's settings after another has changed them.
SITE_REMEMBERED_SECONDS = 1

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["accounts.hashers.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_ENGINE = "accounts.logins"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

_mail = environment.mail(DATA_DIR)
EMAIL_BACKEND = "core.outbox.backend.OutboxBackend"
OUTBOX_EMAIL_BACKEND, EMAIL_FILE_PATH = _mail["EMAIL_BACKEND"], _mail["EMAIL_FILE_PATH"]
EMAIL_HOST, EMAIL_PORT = _mail.get("EMAIL_HOST"), _mail.get("EMAIL_PORT")
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = (
    _mail.get("EMAIL_HOST_USER"),
    _mail.get("EMAIL_HOST_PASSWORD"),
)
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.get("EMAIL_USE_TLS", False), _mail.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.sender(PUBLIC_URL)

# The only origins that a reminder is ever posted to, as regular expressions.
PUSH_SERVICES = [
    r"https://fcm\.googleapis\.com",
    r"https://jmt[0-9]+\.google\.com",
    r"https://updates\.push\.services\.mozilla\.com",
    r"https://[a-z0-9-]+\.push\.apple\.com",
    r"https://[a-z0-9-]+\.notify\.windows\.com",
]

# API

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.api.authentication.PlayerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["config.http.parsers.StrictJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "config.http.parsers.FirstChoice",
    "DEFAULT_THROTTLE_CLASSES": ["accounts.api.throttling.PlayerThrottle"],
    "DEFAULT_SCHEMA_CLASS": "config.http.schema.SchemaWithErrors",
    "EXCEPTION_HANDLER": "config.http.errors.api_exception_handler",
    "NUM_PROXIES": 0,
    "UNAUTHENTICATED_USER": "django.contrib.auth.models.AnonymousUser",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Tens API",
    "DESCRIPTION": "Use the site's cookies, and send the csrftoken cookie back as X-CSRFToken.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "APPEND_COMPONENTS": {
        "securitySchemes": {
            "cookies": {"type": "apiKey", "in": "cookie", "name": f"{COOKIE_PREFIX}sessionid"},
            "token": {"type": "http", "scheme": "bearer"},
        }
    },
    # Two sets of choices for fields of one name. The released ones keep their names.
    "ENUM_NAME_OVERRIDES": {
        "StatusEnum": ["playing", "stuck", "won", "ended"],
        "RaceStatusEnum": ["waiting", "counting", "running", "finished"],
        "KindEnum": "leaderboards.selectors.ghosts.KINDS",
        "RaceKindEnum": ["room", "quick", "challenge", "recording", "final", "hosted"],
    },
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

LOGS_JSON = environment.choice("TENS_LOG_FORMAT", "text", "json") == "json"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "config.http.log_lines.Formatter",
            "as_json": LOGS_JSON,
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Every 4xx would be a warning, and a refused move is no trouble.
        "django.request": {"level": "ERROR"},
        "games": {"level": "INFO"},
        # Its warnings may hold a channel's secret. The admin shows them without it.
        "apprise": {"propagate": False},
        "tens.requests": {
            "level": "INFO" if environment.switch("TENS_LOG_REQUESTS", default=False) else "WARNING"
        },
    },
}
