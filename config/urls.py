from django.contrib import admin
from django.urls import include, path

from frontend.views.accounts.login import LogOutView

urlpatterns = [
    path("admin/logout/", LogOutView.as_view()),  # ours also ends the session's sockets
    path("admin/", admin.site.urls),
    path("", include("frontend.urls")),
]

handler400 = "frontend.views.errors.bad_request"
handler403 = "frontend.views.errors.forbidden"
handler404 = "frontend.views.errors.not_found"
handler500 = "frontend.views.errors.server_error"
