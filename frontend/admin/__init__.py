"""The operator's tools. Edits go through the services, so that rooms and rankings follow."""

from django.contrib import admin
from django.contrib.auth.models import Group

from frontend.admin import accounts, awards, erasing, games, name_reports  # noqa: F401  # each registers its pages

admin.site.site_header = admin.site.site_title = "Codebreaker"
admin.site.index_title = "This server"
admin.site.index_template = "admin/first_page.html"
admin.site.unregister(Group)
