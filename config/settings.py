"""All settings, from the environment. docs/hosting.md lists the variables."""

from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF

from config import __version__, environment
from games import limits

VERSION = __version__
FRONTEND = Path(__file__).resolve().parent.parent / "frontend"
DATA_DIR = environment.data_folder()
SECRET_KEY = environment.setting("SECRET_KEY") or environment.stored_secret_key(DATA_DIR)
DEBUG = environment.switch("CODEBREAKER_DEBUG", default=False)
RATE_LIMITS = environment.switch("CODEBREAKER_RATE_LIMITS", default=True)
PUBLIC_RACES = environment.switch("CODEBREAKER_PUBLIC_RACES", default=True)
SIGNUPS = environment.switch("CODEBREAKER_SIGNUPS", default=True)
CONTACT = environment.setting("CODEBREAKER_CONTACT")
METRICS_TOKEN = environment.setting("CODEBREAKER_METRICS_TOKEN")
BACKUPS_DIR = DATA_DIR / "backups"  # for those that the server makes by itself
LAST_BACKUP_MARK = DATA_DIR / "last_backup"  # an empty file, of which the time counts

INSTALLED_APPS = [
    "config",
    "frontend",
    "games",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "frontend.middleware.TimingMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "frontend.middleware.CompressionMiddleware",
    "frontend.indexing.NoIndexMiddleware",
    "csp.middleware.CSPMiddleware",
    "frontend.middleware.StorableInputMiddleware",
    "frontend.visitor.session_cookie.SessionCookieMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "frontend.visitor.session_upkeep.SessionUpkeepMiddleware",
    "frontend.access.pupils.PupilAccessMiddleware",
    "frontend.visitor.same_player.SamePlayerMiddleware",
    "frontend.visitor.zones.ZoneMiddleware",
    "frontend.middleware.ProblemPagesMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "frontend.templatetags.game",
                "frontend.templatetags.awards",
            ],
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "frontend.context_processors.site",
            ],
        },
    }
]

# Addresses. Without PUBLIC_URL, `serve` adds the hosts it is bound to, and sets LAN_URL.
PUBLIC_URL = environment.public_url()
LAN_URL = ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
TRUSTED_PROXIES = environment.trusted_proxies()
if PUBLIC_URL:
    _host = urlsplit(PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, bind the operator's other sites. A game may not decide that.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        **{f"{kind}-src": [SELF] for kind in ("script", "style", "img", "font", "connect", "manifest")},
        "form-action": [SELF],
        "base-uri": [NONE],
        "object-src": [NONE],
        "frame-ancestors": [NONE],
    }
}
# Browsers ignore this header over plain HTTP, and log an error about it on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if PUBLIC_URL.startswith("https:") else None
CSRF_FAILURE_VIEW = "frontend.views.errors.expired_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BODY_BYTES

# Storage
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = environment.service_url("REDIS_URL", ("redis", "rediss", "unix"), "redis://host:6379/0")
if REDIS_URL:
    # The pub/sub layer: the list-based one drops idle sockets and bursts.
    CHANNEL_PREFIX = environment.channel_prefix(REDIS_URL)
    _layer = {"hosts": [REDIS_URL], "prefix": CHANNEL_PREFIX}
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": _layer}}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1},
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

# One address per release lets browsers keep every file for good.
RELEASE = environment.fingerprint(FRONTEND / "static", FRONTEND / "locale")
STATIC_URL = f"/static/{RELEASE}/"
STATIC_ROOT = DATA_DIR / "static" / RELEASE
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"}}
STATIC_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

# People
AUTH_USER_MODEL = "games.Account"
AUTHENTICATION_BACKENDS = ["frontend.authentication.ThrottledBackend"]
PASSWORD_HASHERS = ["frontend.authentication.passwords.ClassroomArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "frontend.authentication.passwords.LengthValidator"},
    {"NAME": "frontend.authentication.passwords.CommonValidator"},
    {"NAME": "frontend.authentication.passwords.NameValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "games.sessions.store"
INSTALLATION = sha256(f"cookie {SECRET_KEY} {DATABASES['default']['NAME']}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"codebreaker_{INSTALLATION}"  # see games/sessions/cookies.py
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 3600  # from its last use
PASSWORD_RESET_TIMEOUT = 24 * 3600

EMAIL_URL = environment.email_url()
if EMAIL_URL:
    vars().update(environ.Env.email_url_config(EMAIL_URL))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    environment.setting("EMAIL_FROM") or f"codebreaker@{ALLOWED_HOSTS[-1] if PUBLIC_URL else 'localhost'}"
)

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ca", "Català"), ("es", "Español")]
LOCALE_PATHS = [FRONTEND / "locale"]
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # the 400 page logs it, in one line
        "games": {"level": "INFO"},
        # During an outage these two repeat a traceback every second. The game reports it once.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
