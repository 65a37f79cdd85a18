from django.db import models


class Connection(models.Model):
    """An open socket. It lasts as long as its process's lease."""

    id = models.UUIDField(primary_key=True)
    room = models.ForeignKey("Room", models.CASCADE, related_name="connections")
    player = models.ForeignKey("Player", models.CASCADE, null=True, related_name="connections")
    device = models.CharField(max_length=16, blank=True)
    process = models.UUIDField()

    def __str__(self) -> str:
        return str(self.id)
