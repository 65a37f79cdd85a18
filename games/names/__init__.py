"""People's names: how they are spelled and compared, which are refused, and reading a list of them."""

from games.names.spelling import (
    clean_account_name,
    clean_name,
    distinct_name,
    has_email,
    name_key,
    plain_key,
    sort_key,
    twin_key,
    without_accents,
)

__all__ = [
    "clean_account_name",
    "clean_name",
    "distinct_name",
    "has_email",
    "name_key",
    "plain_key",
    "sort_key",
    "twin_key",
    "without_accents",
]
