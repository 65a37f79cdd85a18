from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """A number that every database can compare."""

    regex = "[0-9]{1,18}"
