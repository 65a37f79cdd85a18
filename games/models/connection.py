from django.db import models


class Connection(models.Model):
    """An open socket. Its server process keeps renewing it, so those of a dead process expire."""

    id = models.UUIDField(primary_key=True)
    room = models.ForeignKey("Room", models.CASCADE, related_name="connections")
    player = models.ForeignKey("Player", models.CASCADE, null=True, related_name="connections")
    process = models.UUIDField()
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.id)
