"""From a race to the leaderboard: what counts for Skill, tiers, Friends, trophies, and the lines that say so."""

import re
from datetime import UTC, datetime

import pytest
from django.core.management import call_command
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Board, Skill, Trophy
from games.rules.skill import tier_of
from games.services import accounts, erasing, housekeeping, scoring, striking
from tests.support.groups import make_class, make_group, meet
from tests.support.people import PASSWORD
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db
EASY = "/leaderboards/easy/"


def solve(clock, player, wasting, games=5):
    tables = [Table.solo(clock, player).solve(player, wasting) for _ in range(games)]
    scoring.score_all()
    return tables[-1]


def race(table, *wasted, **settings):
    table.start(**settings)
    for player, rows in zip(table.players, wasted, strict=True):
        table.solve(player, rows)
    scoring.score_all()
    return table


def note(table, player):
    return client_of(player).get(f"/games/{table.game.slug}/standing/").json()["note"]


def skill_of(player):
    return Skill.objects.filter(player=player, period="all").values_list("rows", "games").first() or (None, 0)


def friends(player):
    page = client_of(player).get(EASY, {"who": "raced"}).context["page"]
    return [(line.rank, line.name) for line in page.items]


@pytest.mark.parametrize(
    ("skill", "tier"),
    [(None, ""), (3.5, "master"), (4.18, "master"), (4.2, "diamond"), (4.47, "gold"), (4.99, "silver"), (6, "bronze")],
)
def test_a_tier_goes_by_the_coachs_mean(skill, tier):
    assert tier_of("easy", skill) == tier


def test_a_match_gives_a_guest_a_tier_and_signing_up_the_place_that_was_promised(client, clock):
    solve(clock, member("Best"), 0), solve(clock, member("Worst"), 5)
    table = Table.race(clock, ann := member("Ann"), bob := guest("Bob"))
    table.connect(ann), table.connect(bob)
    race(table, 3, 1, rounds=5)
    assert "4 more games to get your tier" in note(table, bob)
    for _ in range(4):
        race(table, 3, 1)
    assert "You would be number 2 of 4" in note(table, bob)
    assert "Number 2 of 3" in note(table, ann)
    assert all('id="new-tier"' in note(table, player) for player in (ann, bob))

    browser = client_of(bob)
    assert browser.post("/accounts/signup/", {"username": "Bob", "password1": PASSWORD}).status_code == 302
    entries = client.get(f"/api{EASY}?ranking=skill").json()["entries"]
    assert [(entry["name"], entry["tier"]) for entry in entries] == [
        (entry["name"], tier_of("easy", entry["rows"])) for entry in entries
    ]
    assert [entry["name"] for entry in entries] == ["Best", "Bob", "Ann", "Worst"]
    assert table.seat(bob).is_seated


def test_one_figure_under_one_name_wherever_a_player_is_shown(client, clock):
    group = make_group(ann := member("Ann"), guest("Bob"))
    table = solve(clock, ann, 1)
    own, figure = client_of(ann), f"{skill_of(ann)[0]:.2f}"
    pages = [own.get(path, follow=True).text for path in ("/", "/games/", EASY, f"/g/{group.code}/")]
    for html in (*pages, client.get("/players/Ann/").text, note(table, ann)):
        assert figure in html
        assert "Skill" in html
        assert f"#{tier_of('easy', skill_of(ann)[0])}" in html


def test_the_line_after_a_game_names_who_was_passed_or_the_places_moved(clock):
    solve(clock, ann := member("Ann"), 3), solve(clock, bob := member("Bob"), 3), solve(clock, member("Cy"), 3)
    behind, ahead = sorted((ann, bob), key=skill_of, reverse=True)
    table = race(Table.race(clock, behind, ahead), 2, 6)
    assert f"You passed {ahead.name}!" in note(table, behind)
    assert re.search("Down [12] place", note(table, ahead))
    solve(clock, behind, 3, games=1)
    assert "passed" not in note(table, behind)


def test_the_link_of_a_result_opens_on_ones_own_line_among_its_neighbours(clock):
    for number in range(10):
        solve(clock, member(f"P{number}"), 0 if number < 9 else 5)
    table = solve(clock, ann := member("Ann"), 2)
    assert f'href="{EASY}#you"' in note(table, ann)
    page = client_of(ann).get(EASY)
    above, own, below = page.context["around"]
    assert (above.rank, own.rank, own.name, below.name) == (9, 10, "Ann", "P9")
    assertContains(page, 'id="you"', count=1)
    assertContains(page, f"{round(own.score.rows, 2) - round(above.score.rows, 2):.2f} behind {above.name}")


@pytest.mark.parametrize("way", [{"just_for_fun": True}, {"mode": "first_to_crack"}, {"level": "classic"}])
def test_a_game_that_is_not_fair_or_is_just_for_fun_counts_for_nobody(clock, way):
    table = Table.race(clock, ann := member("Ann")).start(**way).solve(ann)
    scoring.score_all()
    assert (skill_of(ann), note(table, ann)) == ((None, 0), "")


def test_giving_up_is_a_miss_and_being_cut_short_never_helps(clock):
    solve(clock, ann := member("Ann"), 3), solve(clock, bob := member("Bob"), 3)
    before = skill_of(ann), skill_of(bob)
    table = Table.race(clock, ann, bob).start()
    table.guess(ann, table.miss), table.guess(bob, table.miss)
    table.send(ann, "end", game=table.game.id)
    scoring.score_all()
    assert (skill_of(ann)[0] > before[0][0] + 0.3, skill_of(ann)[1]) == (True, 6)
    assert skill_of(bob) == before[1]
    figure = Board.objects.get(player=bob, game=table.game.id).rows_without_luck
    review = client_of(bob).post(f"/games/{table.game.slug}/review/{table.seat(bob).id}/", follow=True)
    assert figure < before[1][0]
    assertNotContains(review, "Rows without luck")


def test_the_review_has_a_games_own_figure(clock):
    table = solve(clock, ann := member("Ann"), 1, games=1)
    review = client_of(ann).post(f"/games/{table.game.slug}/review/{table.seat(ann).id}/", follow=True)
    assertContains(review, f"Rows without luck: {ann.boards.get().rows_without_luck:.1f}")


def test_too_much_luck_is_told_to_its_owner_alone(client, clock):
    ann = member("Ann")
    for _ in range(6):
        table = Table.solo(clock, ann).win(ann, 1)
    scoring.score_all()
    assert client.get(f"/api{EASY}?ranking=skill").json()["entries"] == []
    assert "What luck!" in note(table, ann)
    assertContains(client_of(ann).get(EASY), "What luck!")
    assertContains(client.get("/players/Ann/"), "No Skill yet")
    assertNotContains(client.get("/players/Ann/"), "What luck!")


def test_friends_are_rivals_and_fellow_members_and_nobody_else(clock):
    ann, rival, fellow, left, hidden = member("Ann"), guest("Rival"), guest("Fellow"), guest("Left"), member("Hidden")
    group = make_group(ann, fellow, left)
    race(meet(clock, group, ann, left), 0, 0)
    client_of(left).post(f"/g/{group.code}/leave/")
    race(Table.race(clock, ann, rival, hidden), 0, 0, 0)
    accounts.change_account(hidden.account, hidden=True)
    _, [pupil] = make_class(ann, "Aina")
    solve(clock, rival, 0), solve(clock, member("Stranger"), 0), solve(clock, pupil.member.player, 0)
    assert friends(ann) == [(1, "Rival"), (None, "Ann"), (None, "Fellow")]
    entries = client_of(ann).get(f"/api{EASY}?ranking=skill&who=raced").json()["entries"]
    assert [entry["name"] for entry in entries] == ["Rival"]
    assertContains(client_of(ann).get(EASY, {"who": "raced"}), "2 of 5 games")
    assert client_of(pupil.member.player).get(EASY, {"who": "raced"}).status_code != 200


def test_a_groups_races_move_a_public_figure_and_show_nothing_of_the_group(client, clock):
    group = make_group(ann := member("Ann"), bob := guest("Secret Bob"))
    table = meet(clock, group, ann, bob)
    slugs = [race(table, 0, 1).game.slug for _ in range(5)]
    [entry] = client.get(f"/api{EASY}?ranking=skill").json()["entries"]
    assert (entry["name"], entry["games"], entry.keys() & {"replay", "played_at", "time_ms"}) == ("Ann", 5, set())
    for path in (EASY, f"{EASY}?ranking=best&mode=race", "/players/Ann/", "/players/Ann/?page=1"):
        assert not any(secret in client.get(path).text for secret in (*slugs, "Secret Bob", "Puigs", group.code))
    assert client.post("/players/Ann/race/", {"level": "easy"}).status_code == 404


def test_a_months_trophies_are_stored_and_nobody_inherits_one(client, clock):
    players = [member(name) for name in ("Few", "First", "Second", "Third", "Fourth")]
    solve(clock, guest("Guest"), 0, games=10)
    latest = [solve(clock, player, wasted, 10 if wasted else 9) for wasted, player in enumerate(players)]
    housekeeping.tidy()
    assert not Trophy.objects.exists()
    clock.move_to(datetime(2027, 2, 1, 0, 1, tzinfo=UTC))
    housekeeping.tidy()

    def trophies():
        return list(Trophy.objects.order_by("place").values_list("place", "player__name", "month"))

    assert trophies() == [(1, "First", "2027-01"), (2, "Second", "2027-01"), (3, "Third", "2027-01")]
    assertContains(client.get("/players/First/"), f'href="{EASY}?period=2027-01"')
    assertContains(client.get(EASY), "period=2027-01")
    assertContains(client.get(EASY, {"period": "2027-01"}), "January 2027")
    striking.set_struck(latest[1].game.id, struck=True), erasing.erase_player(players[2])
    call_command("rebuild_records", verbosity=0), housekeeping.tidy()
    assert trophies() == [(1, "First", "2027-01"), (3, "Third", "2027-01")]


def test_a_name_opens_a_profile_on_that_level_and_leads_to_their_game(client, clock):
    raced = solve(clock, ann := member("Ann"), 1)
    Table.daily(clock, ann).solve(ann), Table.solo(clock, ann, "hard").win(ann, 9), scoring.score_all()
    assertContains(client.get(EASY), 'href="/players/Ann/?level=easy"')
    profile = client.get("/players/Ann/?level=easy")
    assertContains(profile, "Number 1 of 1")
    assertContains(profile, "Race this game")

    bob = member("Bob")
    table = Table.entered(clock, bob, "/players/ann/race/", level=" Easy ")
    assert table.secret == raced.secret
    table.solve(bob), scoring.score_all()
    assert (skill_of(bob), friends(ann), friends(bob)) == ((None, 0), [(1, "Ann")], [(None, "Bob")])
    for path in ("/", "/challenges/", "/games/", "/games/?page=1"):
        assertNotContains(client_of(ann).get(path, follow=True), "Bob")


@pytest.mark.parametrize(("level", "status"), [("hard", 404), ("classic", 400), ("", 400)])
def test_racing_a_player_says_why_it_cannot_be(client, clock, level, status):
    solve(clock, member("Ann"), 1, games=1)
    assertContains(
        client.post("/players/Ann/race/", {"level": level}), "level" if level == "hard" else "Easy", None, status
    )
