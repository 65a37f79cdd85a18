"""Reading the environment. A value that cannot work raises one line that says how to mend it."""

import hashlib
import os
from errno import ENOSPC
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django
import environ
from django.core.exceptions import ImproperlyConfigured
from django.core.management.utils import get_random_secret_key
from filelock import FileLock
from platformdirs import user_data_path
from redis import ConnectionPool

from games.db.postgresql import BoundedConnection


def setting(name: str) -> str:
    """Blank counts as unset, since Compose passes on variables that have no value."""
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    """A word that is not understood stops the start, since "closed" must never leave sign-ups open."""
    given = setting(name).lower()
    if given in ("on", "true", "yes", "1"):
        return True
    if given in ("off", "false", "no", "0"):
        return False
    if given:
        raise ImproperlyConfigured(f"{name} is {setting(name)!r}. Write on or off.")
    return default


def data_folder() -> Path:
    folder = Path(setting("CODEBREAKER_DATA_DIR") or user_data_path("codebreaker")).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from None
    return folder


def unwritable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to the data folder {folder} ({error.strerror}). "
        + (
            "Make room on its disk."
            if error.errno == ENOSPC
            else "Set CODEBREAKER_DATA_DIR to a folder that you can write to."
        )
    )


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    try:
        with FileLock(folder / "secret_key.lock"):  # replicas that start together must agree on one
            if not (path.exists() and path.stat().st_size):  # one that was put back may be only readable
                path.touch(mode=0o600)
                path.write_text(get_random_secret_key())
            return path.read_text().strip()
    except OSError as error:
        raise unwritable(folder, error) from None


def public_url() -> str:
    """`PUBLIC_URL` as browsers write an origin: lower case, without a default port or a final slash."""
    given = setting("PUBLIC_URL")
    if not given:
        return ""
    try:
        url = urlsplit(given.lower())
        if url.scheme in ("http", "https") and url.hostname and url.path in ("", "/") and url.port != 0:
            host = url.netloc.removesuffix(":443" if url.scheme == "https" else ":80")
            return f"{url.scheme}://{host.encode('idna').decode()}"
    except ValueError:
        pass
    raise ImproperlyConfigured(f"PUBLIC_URL is {given!r}. Write it like https://games.example.org, with no path.")


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    try:
        networks = setting("CODEBREAKER_TRUSTED_PROXIES").replace(",", " ").split()
        return [ip_network(network, strict=False) for network in networks]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"CODEBREAKER_TRUSTED_PROXIES: {error}. List addresses or networks, like 127.0.0.1, 10.0.0.0/8."
        ) from None


def service_url(name: str, schemes: tuple[str, ...], example: str) -> str:
    url = setting(name)
    try:
        parts = urlsplit(url)
        if not url or (parts.scheme in schemes and parts.port != 0):
            return url
    except ValueError:
        pass
    # The value is not repeated, because it may hold a password.
    raise ImproperlyConfigured(f"{name} is not an address that Codebreaker can use. Write it like {example}.")


def email_url() -> str:
    """In django-environ's words, for which smtps means STARTTLS. Everywhere else it means TLS from the first byte."""
    url = service_url("EMAIL_URL", ("smtp", "smtps", "smtp+tls", "smtp+ssl"), "smtp+tls://user:password@host:587")
    parts = urlsplit(url)
    if parts.scheme == "smtps" and parts.port not in (25, 587):
        parts = parts._replace(scheme="smtp+ssl")
    if url and parts.port is None:
        usual_port = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}[parts.scheme]
        parts = parts._replace(netloc=f"{parts.netloc}:{usual_port}")
    return parts.geturl()


def database(folder: Path) -> dict[str, Any]:
    url = service_url("DATABASE_URL", ("postgres", "postgresql"), "postgres://user:password@host/codebreaker")
    return postgresql_database(url) if url else sqlite_database(folder / "codebreaker.sqlite3")


def postgresql_database(url: str) -> dict[str, Any]:
    config: dict[str, Any] = environ.Env.db_url_config(url)
    # Short waits, so that an outage is a quick refusal and recovery is not held up by a long backoff.
    pool = {"min_size": 2, "max_size": 16, "timeout": 4, "reconnect_timeout": 2, "connection_class": BoundedConnection}
    prepared = {"server_side_binding": True, "prepare_threshold": 5}  # halves the time of a row
    config["OPTIONS"] = {"connect_timeout": 4, **prepared, "pool": pool, **config.get("OPTIONS", {})}
    return config | {"CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True}


def sqlite_database(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,  # opening the file and reading its schema costs as much as a small page
        "OPTIONS": {
            # A writer takes the lock first and waits for it, instead of failing half-way.
            "transaction_mode": "IMMEDIATE",
            "timeout": 7,
            # FULL: a commit is on the disk before its row is acknowledged. On macOS that takes fullfsync.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
            "PRAGMA secure_delete=ON",  # see games/db/sqlite.py
        },
    }


def channel_prefix(redis_url: str) -> str:
    """Pub/sub ignores the database's number, so the prefix carries it, to keep two sites on one Redis apart."""
    try:
        return f"codebreaker/{ConnectionPool.from_url(redis_url).connection_kwargs.get('db', 0)}"
    except ValueError as error:
        raise ImproperlyConfigured(f"REDIS_URL cannot be used: {error}") from None


def fingerprint(*folders: Path) -> str:
    """Changes whenever a file in these folders does, or Django and so the admin's files."""
    digest = hashlib.sha256(django.__version__.encode())
    for path in sorted(path for folder in folders for path in folder.rglob("*") if path.is_file()):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]
