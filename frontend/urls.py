from django.conf import settings
from django.urls import path, re_path, register_converter
from django.views.i18n import set_language

from frontend.converters import IdConverter
from frontend.views import home, site, solo
from frontend.views.accounts import faces, login, other_device, own_account, password_reset
from frontend.views.games import challenges, discussion, replays, standing, unstored
from frontend.views.rankings import daily, leaderboards, profiles
from frontend.views.rooms import history, pages, practice, starting, verdicts

register_converter(IdConverter, "id")

_LANGUAGES = "|".join(code for code, _ in settings.LANGUAGES)

urlpatterns = [
    path("", home.home, name="home"),
    path("learn/", unstored.guided_game, name="learn"),
    path("learn/row/", unstored.guided_row),
    path("solo/", solo.solo, name="solo"),
    path("play/", starting.play_alone, {"kind": "solo"}, name="play"),
    path("practice/", starting.play_alone, {"kind": "practice"}, name="practice"),
    path("puzzles/", starting.puzzle, name="puzzle"),
    path("race-now/", starting.race_now, name="race_now"),
    path("race-now/crowds/", solo.crowds),
    path("rivals/<id:rival>/rematch/", starting.rematch, name="rematch"),
    path("daily/", daily.daily_page, name="daily"),
    path("daily/play/", starting.play_daily, name="play_daily"),
    path("daily/choose/", starting.choose_daily, name="choose_daily"),
    path("daily/<level>/", daily.daily_page, name="daily_level"),
    path("daily/<level>/<id:number>/", daily.daily_page, name="daily_past"),
    path("codes/new/", challenges.make_code, name="make_code"),
    path("challenges/", challenges.own_list, name="own_challenges"),
    path("c/<slug:slug>/", challenges.challenge_page, name="challenge"),
    path("rooms/new/", starting.new_room, name="new_room"),
    path("join/", starting.join_by_code, name="join_by_code"),
    path("r/<code>/", pages.room_page, name="room"),
    path("r/<code>/join/", pages.join, name="join"),
    path("r/<code>/watch/", pages.watch, name="watch"),
    path("r/<code>/screen/", pages.big_screen, name="big_screen"),
    path("r/<code>/qr.svg", pages.qr_code, name="qr_code"),
    path("r/<code>/games/", history.past_games, name="past_games"),
    path("r/<code>/report/", history.report, name="report"),
    path("r/<code>/report.csv", history.report_csv, name="report_csv"),
    path("r/<code>/coach/", practice.coach, name="coach"),
    path("r/<code>/verdict/", verdicts.own_verdict, name="verdict"),
    path("r/<code>/elsewhere/", other_device.offer_in_room, name="offer_to_carry_on"),
    path("r/<code>/someone-else/", pages.someone_else, name="someone_else"),
    path("carry-on/", other_device.offer, name="offer_own_games"),
    path("carry-on/<token>/", other_device.accept, name="carry_on"),
    path("leaderboards/", leaderboards.level_page, name="leaderboards"),
    path("leaderboards/<level>/", leaderboards.level_page, name="leaderboard"),
    path("api/leaderboards/<level>/", leaderboards.level_json),
    path("accounts/signup/", login.SignUpView.as_view(), name="signup"),
    path("accounts/login/", login.LogInView.as_view(), name="login"),
    path("accounts/logout/", login.LogOutView.as_view(), name="logout"),
    path("accounts/", own_account.details, name="account"),
    path("accounts/password/", own_account.change_password, name="change_password"),
    path("accounts/games.json", own_account.download_games, name="download_games"),
    path("accounts/delete/", own_account.delete, name="delete_account"),
    path("accounts/reset/", password_reset.AskView.as_view(), name="password_reset"),
    path("accounts/reset/<uidb64>/<token>/", password_reset.ChooseView.as_view(), name="password_reset_confirm"),
    path("face/", faces.pick_face, name="pick_face"),
    path("players/<username>/", profiles.profile, name="profile"),
    path("games/", profiles.own_games, name="own_games"),
    path("games/<slug:slug>/", replays.replay, name="replay"),
    path("games/<slug:slug>/try/", unstored.missed_row),
    path("games/<slug:slug>/standing/", standing.standing),
    path("games/<slug:slug>/review/<id:seat>/", replays.review, name="review"),
    path("games/<slug:slug>/review/<id:seat>/retry/<id:row>/", replays.retry, name="retry"),
    path("games/<slug:slug>/discuss/", discussion.boards),
    path("games/<slug:slug>/discuss/<id:number>/", discussion.board, name="discuss"),
    path("games/<slug:slug>/challenge/", challenges.issue, name="issue_challenge"),
    path("games/<slug:slug>/challenge-back/", challenges.challenge_back, name="challenge_back"),
    path("games/<slug:slug>/seen/", challenges.seen, name="challenge_seen"),
    path("rules/", site.rules, name="rules"),
    path("streaming/", site.set_streaming),
    path("language/", set_language, name="set_language"),
    re_path(rf"^translations/(?P<language>{_LANGUAGES})\.js$", site.script_translations, name="script_translations"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("healthz", site.health),
]
