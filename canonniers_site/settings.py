"""Settings. Everything that an operator may change is an environment variable."""

import ssl
from typing import Any
from urllib.parse import urlsplit

import environ

from canonniers_site import data_folder, service_urls
from canonniers_site.data_folder import IN_CHECKOUT, PACKAGE

env = environ.Env()

DEBUG = env.bool("CANONNIERS_DEBUG", default=False)
DEMO = data_folder.is_demo()
DATA_DIR = data_folder.data_folder()
DATABASE_URL = "" if DEMO else env.str("DATABASE_URL", default="")
REDIS_URL = "" if DEMO else env.str("REDIS_URL", default="")
service_urls.checked("DATABASE_URL", DATABASE_URL, "postgres", "postgresql")
service_urls.checked("REDIS_URL", REDIS_URL, "redis", "rediss", "unix")
SITE_URL: str = env.str("CANONNIERS_URL", default="").rstrip("/")
IS_PUBLIC = SITE_URL.startswith("https://")
CONTACT = env.str("CANONNIERS_CONTACT", default="")
BOT_PACE_MS = env.int("CANONNIERS_BOT_PACE_MS", default=1100)

data_folder.create(DATA_DIR)
SECRET_KEY = env.str("CANONNIERS_SECRET_KEY", default="") or data_folder.secret_key(DATA_DIR)

INSTALLED_APPS = [
    # First, so that its `runserver` and its templates win.
    "canonniers_site",
    "canonniers_site.accounts",
    "canonniers_site.jobs",
    "canonniers_site.notifications",
    "games",
    "leagues",
    "leagues.moderation",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "canonniers_site.core.compression.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "canonniers_site.core.middleware.refuse_absurd_requests",
    "canonniers_site.core.once.answer_twice_act_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "canonniers_site.accounts.middleware.local_time",
    "canonniers_site.accounts.middleware.sign_in_on_a_whole_page",
    "canonniers_site.accounts.middleware.KeepCodesToTheirMatches",
    "leagues.common.unlisted.noindex_for_files",
    "canonniers_site.core.middleware.ComeBackWhenFree",
]

ROOT_URLCONF = "canonniers_site.urls"
POST_SHORTCUT = r"/games/(\w+)/move/", "games.views.seat_tokens.move"
FORM_RENDERER = "canonniers_site.core.forms.Renderer"
TEMPLATES_DIR = (PACKAGE.parent if IN_CHECKOUT else PACKAGE) / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATES_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "canonniers_site.core.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "canonniers_site.notifications.context_processors.notices",
                "leagues.common.unlisted.noindex_for_pages",
            ],
        },
    }
]

# Files are served straight from the packages, so there is no `collectstatic` step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = DATA_DIR / "uploads"
FILE_UPLOAD_PERMISSIONS = 0o600
DATA_UPLOAD_MAX_MEMORY_SIZE = 25 * 1024 * 1024

# Database and cache

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any]
if DATABASE_URL:
    _database = env.db_url_config(DATABASE_URL)
    # Until PostgreSQL has analysed a large import, it can choose a plan that runs for many minutes.
    _limits = {"connect_timeout": 5, "options": "-c statement_timeout=60s"}
    _database["OPTIONS"] = _limits | _database.get("OPTIONS", {})
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / data_folder.DATABASE_FILE,
        "OPTIONS": {
            # Without IMMEDIATE, most concurrent writes fail instead of waiting their turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        },
    }
# Requests run on a fixed number of threads, so one lasting connection each is already a pool.
DATABASES = {"default": _database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}

REDIS_TIMEOUTS: dict[str, Any] = {"socket_timeout": 1, "socket_connect_timeout": 1}
_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": _IN_MEMORY, "OPTIONS": {"MAX_ENTRIES": 10_000}},
    # Whole pages stay in each process, where they push out no rate limit and cost no round trip.
    "pages": {"BACKEND": _IN_MEMORY, "LOCATION": "pages", "OPTIONS": {"MAX_ENTRIES": 500}},
}
if REDIS_URL:
    CACHES["default"] = {
        "BACKEND": "canonniers_site.core.cache.ForgivingRedisCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "canonniers",
        "OPTIONS": REDIS_TIMEOUTS,
    }

# Celery

CELERY_BROKER_URL = service_urls.broker_url(REDIS_URL)
CELERY_BROKER_TRANSPORT_OPTIONS = (
    REDIS_TIMEOUTS | {"max_retries": 0} if REDIS_URL else {"polling_interval": 0.02}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
if REDIS_URL.startswith("rediss://"):
    # kombu checks no certificate unless told to.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
# Celery would otherwise connect to the database anew for every task.
CELERY_DB_REUSE_MAX = 10_000
CELERY_TASK_IGNORE_RESULT = True
# In a zone with summer time, beat would sit out the hour that is repeated when it ends.
CELERY_TIMEZONE = "UTC"
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
# Tasks waiting on a countdown count against the prefetch limit.
CELERY_WORKER_PREFETCH_MULTIPLIER = 4 if REDIS_URL else 0
CELERY_BEAT_SCHEDULER = "canonniers_site.jobs.beat:Scheduler"

# Accounts, mail and push

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["canonniers_site.accounts.backends.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "canonniers_site.accounts.adapter.AccountAdapter"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Canonniers] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_FORMS = {
    "login": "canonniers_site.accounts.forms.LoginForm",
    "reset_password": "canonniers_site.accounts.forms.ResetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Someone's slip must not keep an address from its owner. The adapter refuses a confirmed one.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_RATE_LIMITS = {
    "change_password": "5/5m/user",
    "confirm_email": "1/3m/key,5/d/key",
    "manage_email": "10/h/user",
    "reset_password": "20/m/ip,3/h/key",
}
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
PASSWORD_RESET_TIMEOUT = 24 * 3600

HAS_MAIL_SERVER = bool(env.str("EMAIL_URL", default=""))
# On a public server the console is a log, which must not hold password-reset links.
_NO_SERVER = "dummymail://" if IS_PUBLIC else "consolemail://"
globals().update(service_urls.mail_settings(env.str("EMAIL_URL", default="") or _NO_SERVER))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("CANONNIERS_MAIL_FROM", default="Canonniers <canonniers@localhost>")

PUSH_SERVICES = env.list("CANONNIERS_PUSH_SERVICES", default=[])

# Language and time

LANGUAGE_CODE = "en"
LANGUAGES = [("fr", "Français"), ("en", "English")]
LOCALE_PATHS = [PACKAGE / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "Europe/Paris"
USE_TZ = True

# Security

ALLOWED_HOSTS = [
    *env.list("CANONNIERS_HOSTS", default=[]),
    *filter(None, [urlsplit(SITE_URL).hostname]),
    *("localhost", "127.0.0.1", "[::1]"),
]
if IS_PUBLIC:
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
# Browsers share cookies between ports, so the demo must not sign people out of the real site.
SESSION_COOKIE_NAME = "demo_sessionid" if DEMO else "sessionid"
SESSION_COOKIE_AGE = 90 * 24 * 3600
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "canonniers_site.core.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": env.str("CANONNIERS_LOG_LEVEL", default="WARNING")},
    "filters": {"once": {"()": "canonniers_site.core.logs.OnceAMinute"}},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "celery.app.trace": {"filters": ["once"]},
        "canonniers_site.jobs.running": {"filters": ["once"]},
        "canonniers_site.core.logs": {"filters": ["once"]},
    },
}
