from hypothesis import given
from hypothesis import strategies as st

from games.live.clients.ordering import ChangeOrder
from games.play.output.changes import Change


def change(version):
    return Change("ROOM", version, f"text {version}")


@given(st.permutations([*range(1, 9), 3, 5]), st.integers(0, 10), st.integers(0, 8))
def test_whatever_the_order_each_change_after_the_state_goes_out_once_in_order(arrivals, state_at, state_version):
    order = ChangeOrder()
    sent = [ready for version in arrivals[:state_at] for ready in order.offer(change(version))]
    sent += order.restart(state_version)
    sent += [ready for version in arrivals[state_at:] for ready in order.offer(change(version))]
    assert [ready.version for ready in sent] == list(range(state_version + 1, 9))


def test_a_state_fills_the_gap_that_a_lost_change_left():
    order = ChangeOrder()
    order.restart(1)
    assert order.offer(change(3)) == []
    assert order.restart(2) == [change(3)]
