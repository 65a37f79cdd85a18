from redis import Redis

from tests.support.people import race
from tests.support.waiting import wait_until


def test_a_process_hears_only_the_rooms_in_which_it_has_a_socket(serve, redis):
    first, second = (serve(REDIS_URL=redis.url) for _ in range(2))
    code, (_, bob), (ann_tab, _) = race(first, "Ann", "Bob")
    observer = Redis.from_url(redis.url)

    def listeners():
        return sum(count for _, count in observer.pubsub_numsub(*observer.pubsub_channels(f"*room.{code}")))

    wait_until(lambda: listeners() == 1)
    elsewhere = bob.connect(code, second)
    wait_until(lambda: listeners() == 2)
    ann_tab.guess(1, [0, 0, 0, 0])
    assert elsewhere.expect("row", "state")["type"] == "row"  # and not the sweeper's repair
    elsewhere.close()
    wait_until(lambda: listeners() == 1)
