from django.db import models


class Lease(models.Model):
    """A server process keeps renewing its own, so the connections of a dead one expire."""

    process = models.UUIDField(primary_key=True)
    expires_at = models.DateTimeField()
    coach_queue = models.PositiveSmallIntegerField(default=0)  # requests that wait for its coach

    def __str__(self) -> str:
        return str(self.process)
