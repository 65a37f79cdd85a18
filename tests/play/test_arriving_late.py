def test_a_late_arrival_plays_until_someone_has_cracked_it(tables, table, clock):
    ann, _ = table.start().players
    clock.shift(20)
    table.join(cy := tables.guest("Cy"))
    table.win(cy, seconds=5).join(dee := tables.guest("Dee"))
    assert (table.board(cy).time_ms, table.board(dee)) == (25_000, None)
    table.send(ann, "end", game=table.game.id)
    assert table.start().board(dee).is_playing


def test_leaving_and_coming_back_gives_no_second_board_and_a_setter_none(tables, clock):
    table = tables.race(clock, "Ann", "Bob", "Cy")
    ann, bob, _ = table.players
    table.start(secret_by="host").set_code(ann, [0, 1, 2, 3])
    for player in (ann, bob):
        table.send(player, "leave"), table.join(player)
    assert (table.board(ann), table.board(bob).status, len(table.game.boards)) == (None, "resigned", 2)


def test_one_who_comes_while_the_code_is_being_set_plays_it(tables, table):
    ann, _ = table.start(secret_by="host").players
    table.join(cy := tables.guest("Cy"))
    assert table.set_code(ann, [0, 1, 2, 3]).win(cy).board(cy).is_won
