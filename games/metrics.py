"""What this process counts for `/metrics`. No label names a room, a player or a path."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

registry = CollectorRegistry()
ProcessCollector(registry=registry)

sockets = Gauge("codebreaker_sockets", "Open connections to rooms, those that poll included.", registry=registry)
rows = Counter("codebreaker_rows", "Rows stored, with those of bots and each teammate's copy.", registry=registry)
commit_seconds = Histogram(
    "codebreaker_commit_seconds",
    "The time to decide and store a batch of commands.",
    buckets=_SECONDS,
    registry=registry,
)
unavailable = Counter(
    "codebreaker_unavailable",
    "Commands that were refused because the database could not store them.",
    registry=registry,
)
page_seconds = Histogram(
    "codebreaker_page_seconds", "The time to make a page.", ["route"], buckets=_SECONDS, registry=registry
)
pages = Counter("codebreaker_pages", "Pages made.", ["route", "status"], registry=registry)
coach_queue = Gauge("codebreaker_coach_queue", "Jobs that wait for this process's coach.", registry=registry)
scoring_backlog = Gauge(
    "codebreaker_scoring_backlog", "Finished games in this process's share that have no figures yet.", registry=registry
)
