from django.conf import settings
from django.urls import path, re_path, register_converter
from django.views.i18n import set_language

from frontend.converters import IdConverter
from frontend.views import (
    carrying_on,
    challenges,
    daily,
    entering,
    home,
    leaderboards,
    own_account,
    password_reset,
    practice,
    profiles,
    replays,
    rooms,
    site,
    standing,
    verdicts,
)

register_converter(IdConverter, "id")

_LANGUAGES = "|".join(code for code, _ in settings.LANGUAGES)

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.play_alone, {"kind": "solo"}, name="play"),
    path("practice/", home.play_alone, {"kind": "practice"}, name="practice"),
    path("puzzles/", home.puzzle, name="puzzle"),
    path("daily/", daily.daily_page, name="daily"),
    path("daily/play/", home.play_alone, {"kind": "daily"}, name="play_daily"),
    path("daily/choose/", home.choose_daily, name="choose_daily"),
    path("daily/<level>/", daily.daily_page, name="daily_level"),
    path("codes/new/", challenges.make_code, name="make_code"),
    path("c/<slug:slug>/", challenges.challenge_page, name="challenge"),
    path("rooms/new/", home.new_room, name="new_room"),
    path("join/", home.join_by_code, name="join_by_code"),
    path("r/<code>/", rooms.room_page, name="room"),
    path("r/<code>/join/", rooms.join, name="join"),
    path("r/<code>/watch/", rooms.watch, name="watch"),
    path("r/<code>/screen/", rooms.big_screen, name="big_screen"),
    path("r/<code>/qr.svg", rooms.qr_code, name="qr_code"),
    path("r/<code>/coach/", practice.coach, name="coach"),
    path("r/<code>/verdict/", verdicts.own_verdict, name="verdict"),
    path("r/<code>/elsewhere/", carrying_on.offer, name="offer_to_carry_on"),
    path("carry-on/<token>/", carrying_on.accept, name="carry_on"),
    path("leaderboards/", leaderboards.overview, name="leaderboards"),
    path("leaderboards/<level>/", leaderboards.level_page, name="leaderboard"),
    path("api/leaderboards/<level>/", leaderboards.level_json, name="leaderboard_json"),
    path("accounts/signup/", entering.SignUpView.as_view(), name="signup"),
    path("accounts/login/", entering.LogInView.as_view(), name="login"),
    path("accounts/logout/", entering.LogOutView.as_view(), name="logout"),
    path("accounts/", own_account.details, name="account"),
    path("accounts/password/", own_account.change_password, name="change_password"),
    path("accounts/games.json", own_account.download_games, name="download_games"),
    path("accounts/delete/", own_account.delete, name="delete_account"),
    path("accounts/reset/", password_reset.AskView.as_view(), name="password_reset"),
    path("accounts/reset/<uidb64>/<token>/", password_reset.ChooseView.as_view(), name="password_reset_confirm"),
    path("players/<username>/", profiles.profile, name="profile"),
    path("games/<slug:slug>/", replays.replay, name="replay"),
    path("games/<slug:slug>/standing/", standing.standing, name="standing"),
    path("games/<slug:slug>/review/<id:seat>/", replays.review, name="review"),
    path("games/<slug:slug>/review/<id:seat>/retry/<id:row>/", replays.retry, name="retry"),
    path("games/<slug:slug>/challenge/", challenges.issue, name="issue_challenge"),
    path("rules/", site.rules, name="rules"),
    path("language/", set_language, name="set_language"),
    re_path(rf"^translations/(?P<language>{_LANGUAGES})\.js$", site.script_translations, name="script_translations"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("healthz", site.health, name="health"),
]
