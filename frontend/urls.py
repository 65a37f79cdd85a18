from django.conf import settings
from django.urls import path, re_path, register_converter
from django.views.decorators.http import require_safe
from django.views.i18n import set_language

from frontend import indexing
from frontend.access.groups import by_kind, group_view
from frontend.converters import IdConverter
from frontend.views import home, learn, privacy, race_now, site, solo
from frontend.views.accounts import faces, login, other_device, own_account, password_reset
from frontend.views.classes import class_list, entering, report
from frontend.views.classes import pages as class_pages
from frontend.views.games import challenges, discussion, replays, standing, unstored
from frontend.views.groups import joining, managing, tables
from frontend.views.groups import pages as group_pages
from frontend.views.rankings import daily, leaderboards, profiles
from frontend.views.rooms import commentary, history, pages, practice, starting, verdicts

register_converter(IdConverter, "id")

_LANGUAGES = "|".join(code for code, _ in settings.LANGUAGES)

_group_page = group_view("link")(by_kind(friends=group_pages.group_page, school=class_pages.class_page))
_member_page = group_view("owner")(by_kind(friends=group_pages.member_page, school=class_pages.pupil_page))

urlpatterns = [
    path("", home.home, name="home"),
    path("learn/", unstored.guided_game, name="guided_game"),
    path("learn/row/", unstored.guided_row, name="guided_row"),
    path("solo/", solo.solo, name="solo"),
    path("train/", learn.ladder, name="learn"),
    path("train/step/", learn.step, name="learn_step"),
    path("train/puzzle/", learn.puzzle, name="learn_puzzle"),
    path("train/stay/", learn.stay, name="learn_stay"),
    path("play/", starting.play_alone, {"kind": "solo"}, name="play"),
    path("practice/", starting.play_alone, {"kind": "practice"}, name="practice"),
    path("puzzles/", starting.puzzle, name="puzzle"),
    path("race-now/", starting.race_now, name="race_now"),
    path("race-now/crowds/", race_now.crowds),
    path("rivals/<id:rival>/rematch/", starting.rematch, name="rematch"),
    path("daily/", daily.daily_page, name="daily"),
    path("daily/play/", starting.play_daily, name="play_daily"),
    path("daily/choose/", starting.choose_daily, name="choose_daily"),
    path("daily/<level>/", daily.daily_page, name="daily_level"),
    path("daily/<level>/<id:number>/", daily.daily_page, name="daily_past"),
    path("codes/new/", challenges.make_code, name="make_code"),
    path("challenges/", challenges.own_list, name="own_challenges"),
    path("c/<slug:slug>/", challenges.challenge_page, name="challenge"),
    path("groups/", joining.own_groups, name="groups"),
    path("groups/new/", joining.new_group, name="new_group"),
    path("groups/<id:number>/invitation/", joining.answer_invitation, name="answer_invitation"),
    path("g/<code>/", require_safe(_group_page), name="group"),
    path("g/<code>/weeks/", tables.past_weeks, name="group_weeks"),
    path("g/<code>/table.json", tables.table_json, name="group_table"),
    path("g/<code>/race/", tables.race, name="group_race"),
    path("g/<code>/join/", joining.join, name="join_group"),
    path("g/<code>/leave/", joining.leave, name="leave_group"),
    path("g/<code>/link/", managing.change_link, name="change_link"),
    path("g/<code>/title/", managing.rename, name="rename_group"),
    path("g/<code>/name/", managing.rename_self, name="name_in_group"),
    path("g/<code>/take-over/", managing.take_over, name="take_group_over"),
    path("g/<code>/colleague/", class_pages.colleague, name="colleague"),
    path("g/<code>/delete/", managing.delete, name="delete_group"),
    path("g/<code>/members/<id:number>/", _member_page, name="member"),
    path("g/<code>/pupils/", class_list.pupils, name="pupils"),
    path("g/<code>/pupils.json", class_list.pupils_json, name="pupils_json"),
    path("g/<code>/cards/", class_list.cards, name="cards"),
    path("g/<code>/report/", report.report, name="term_report"),
    path("g/<code>/report.csv", report.report_csv, name="term_report_csv"),
    path("g/<code>/enter/", entering.enter, name="enter_class"),
    path("card/<slug:token>/", entering.card, name="card"),
    path("hand-over/", entering.hand_over, name="hand_over"),
    path("still-here/", entering.still_here, name="still_here"),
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
    path("r/<code>/delete/", history.delete, name="delete_room"),
    path("r/<code>/coach/", practice.coach, name="coach"),
    path("r/<code>/call/", pages.call, name="room_call"),
    path("r/<code>/invitation/", pages.invitation_to_group, name="invitation_to_group"),
    path("r/<code>/watched/", commentary.watched_board, name="watched_board"),
    path("r/<code>/mentions/", commentary.mentions, name="mentions"),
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
    path("players/<username>/race/", profiles.race, name="race_player"),
    path("players/<username>/report/", privacy.report_name, name="report_name"),
    path("games/", profiles.own_games, name="own_games"),
    path("games/<slug:slug>/", replays.replay, name="replay"),
    path("games/<slug:slug>/try/", unstored.missed_row, name="missed_row"),
    path("games/<slug:slug>/standing/", standing.standing, name="standing"),
    path("games/<slug:slug>/review/<id:seat>/", replays.review, name="review"),
    path("games/<slug:slug>/review/<id:seat>/retry/<id:row>/", replays.retry, name="retry"),
    path("games/<slug:slug>/discuss/", discussion.boards),
    path("games/<slug:slug>/discuss/<id:number>/", discussion.board, name="discuss"),
    path("games/<slug:slug>/challenge/", challenges.issue, name="issue_challenge"),
    path("games/<slug:slug>/challenge-back/", challenges.challenge_back, name="challenge_back"),
    path("games/<slug:slug>/seen/", challenges.seen, name="challenge_seen"),
    path("rules/", site.rules, name="rules"),
    path("privacy/", privacy.privacy, name="privacy"),
    path("privacy/erase/", privacy.erase_guest, name="erase_guest"),
    path("streaming/", site.set_streaming),
    path("language/", set_language, name="set_language"),
    re_path(rf"^translations/(?P<language>{_LANGUAGES})\.js$", site.script_translations, name="script_translations"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("robots.txt", indexing.robots, name="robots"),
    path("healthz", site.health, name="health"),
]
