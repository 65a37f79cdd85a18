"""What one browser is shown, held against the model. Each failure begins with the promise that it breaks."""

import json
import re
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import call_command

from games.models import Record, Skill
from tests.life.model import monday_of
from tests.support.tables import Table

NAME = re.compile(r"Zzyzx[0-9]+x")


def same(promise, shown, expected):
    assert shown == expected, f"{promise}: the site has {shown}, and the model {expected}"


def check_names(model, viewer, text, promise, among=None):
    """`among` is all whom that page may name, if it is fewer than those whom the viewer may know."""
    for name in set(NAME.findall(text)):
        [person] = [person for person in model.people if name in person.names]
        assert model.may_know(viewer, person), f"{promise}: {name} is named to {viewer}"
        assert among is None or among(person.now), f"{promise}: {name} is still named"


def check_own_figures(model, device):
    person = device.person
    you = device.get("/games/?level=easy", follow=True)
    games = device.get("/games/?page=1", follow=True)
    more = device.get("/games/?level=easy&more", follow=True)
    best = more.context["best"]
    check_names(model, person, more.text, "Names of one's rivals")
    same("A streak", you.context["streak"].current, model.streak(person))
    daily = device.get("/daily/easy/")
    same("A streak on every page", daily.context["streak"].current, model.streak(person))
    check_names(model, person, daily.text, "Names of one's people, after a daily code")
    same("Fewest rows", best.rows if best else None, model.fewest_rows(person, person))
    same("Skill", you.context["standing"].rows, pytest.approx(model.skill(person)))
    same("A tier", you.context["standing"].tier, model.tier(person))
    same("Trophies", _trophies_in(you), model.trophies_of(person))
    if not games.context["page"].has_next:
        same("No game is lost", _games_in(games), model.games_played(person, person))
    check_names(model, person, games.text, "Names in one's games")
    if person.kind != "pupil":
        home = device.get("/")
        same("A streak on every page", home.context["streak"].current, model.streak(person))
        check_names(model, person, home.text, "Names on the home page")
        _check_place_and_friends(model, device, you.context["standing"])


def _check_place_and_friends(model, device, standing):
    person, own = device.person, model.skill(device.person)
    if own:
        others = [skill for one in model.people if one.is_listed and one is not person and (skill := model.skill(one))]
        ahead, level = sum(skill < own - 1e-9 for skill in others), sum(abs(skill - own) <= 1e-9 for skill in others)
        assert ahead < standing.rank <= ahead + level + 1, "A place among everyone"
    page = device.get("/leaderboards/easy/?who=raced")
    shown = {line.score.player_id: line.score.rows for line in page.context["page"].items}
    same("Friends", shown, {friend.id: pytest.approx(model.skill(friend)) for friend in model.friends(person)})
    check_names(model, person, page.text, "Names among friends")


def check_leaderboards(model, device):
    listed = [person for person in model.people if person.is_listed]
    for query, promise, figure in (
        ("ranking=skill", "Skill in its table", model.skill),
        ("mode=solo", "The best solo game", lambda person: model.best_game(person, "solo")),
        ("mode=race", "The best race", lambda person: model.best_game(person, "race")),
    ):
        entries = device.get(f"/api/leaderboards/easy/?{query}").json()["entries"]
        expected = {person.name: pytest.approx(figure(person)) for person in listed if figure(person)}
        same(promise, {entry["name"]: entry["rows"] for entry in entries}, expected)


def check_profile(model, device, subject):
    viewer, page = device.person, device.get(f"/players/{subject.name}/?level=easy")
    if not model.may_know(viewer, subject):
        same("A private profile", page.status_code, 404)
    elif subject.is_listed:
        best = device.get(f"/players/{subject.name}/?level=easy&more").context["best"]
        same("Fewest rows on a profile", best.rows if best else None, model.fewest_rows(subject, viewer))
        same("Skill on a profile", page.context["standing"].rows, pytest.approx(model.skill(subject)))
        same("Trophies on a profile", _trophies_in(page), model.trophies_of(subject))
        assert _games_in(page) <= model.games_played(subject, viewer), "A profile shows a private game"
        check_names(model, viewer, page.text, "Names on a profile")


def check_replay(model, device, slug):
    page = device.get(f"/games/{slug}/")
    same("Who may open a game", page.status_code == 200, model.may_open(device.person, slug))
    check_names(model, device.person, page.text, "Names in a replay")


def check_group(model, device, group, clock):
    viewer, link = device.person, f"/g/{group.code}/"
    table = device.get(f"{link}table.json")
    same("Who is in a group", table.status_code == 200, group.includes(viewer))
    if not group.includes(viewer):
        check_names(model, viewer, device.get(link).text, "Names at a group's link")
        return
    if not group.members:
        return
    monday = monday_of(model.today)
    same("A week's members", len(table.json()["week"]), len(group.members))
    expected = sorted(model.points(person, monday) for person in group.members)
    same("A week's points", sorted(line["points"] for line in table.json()["week"]), expected)
    names = {stay.name for person, stay in group.members.items() if not person.hidden}
    assert names <= {line["name"] for line in table.json()["week"]}, "A member's name has changed unasked"
    page = device.get(link)
    same("A group's owner", page.context["is_owner"], viewer is group.owner)
    for line in page.context["week"]:
        for person, stay in group.members.items():
            if stay.name == line.person.called:
                same("Cups", line.cups, model.cups(group, person))
    _check_closed_weeks(model, device, group)
    check_names(model, viewer, page.text, "Names in a group", group.includes)
    if group.room:
        _check_group_room(model, device, group, Table(clock, group.room, []))


def _check_closed_weeks(model, device, group):
    page = device.get(f"/g/{group.code}/weeks/")
    shown = {
        week.monday: sorted((line.points, line.cups > 0) for line in lines if line.points)
        for week, lines in page.context["weeks"]
        if week.is_over
    }
    closed = {monday: sorted(line[1:] for line in table if line[1]) for monday, table in group.closed.items()}
    same("A closed week", shown, {monday: table for monday, table in closed.items() if table})
    check_names(model, device.person, page.text, "Names in past weeks", group.includes)


def _check_group_room(model, device, group, room):
    viewer = device.person
    report = device.get(f"/r/{room.code}/report/")
    same("The owner of a group's room", report.status_code == 200, viewer is group.owner)
    texts = [report.text, device.get(f"/r/{room.code}/games/").text, json.dumps(room.state(viewer))]
    check_names(model, viewer, " ".join(texts), "Names in a group's room", group.includes)


def check_erased_names_are_nowhere(model):
    stored = str([list(table.objects.values_list()) for table in apps.get_models() if hasattr(table, "objects")])
    for person in model.people:
        if person.now.erased:
            assert not any(name.lower() in stored.lower() for name in person.names), "An erased name is stored"


def check_rebuilding_changes_nothing():
    def records():
        return sorted(str({**record, "id": None}) for table in (Record, Skill) for record in table.objects.values())

    before = records()
    call_command("rebuild_records", stdout=StringIO())
    same("Rebuilding the records", records(), before)


def _trophies_in(page):
    return {(trophy.month, trophy.place) for trophy in page.context["trophies"]}


def _games_in(page):
    return {played.board.game.slug for played in page.context["page"].items}
