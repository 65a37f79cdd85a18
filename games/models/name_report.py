from django.db import models
from django.utils import timezone

from games.models.fields import WordsField


class NameReport(models.Model):
    """It waits for an operator while the account shows that name, so changing the name and back does not shed it."""

    account = models.ForeignKey("Account", models.CASCADE, related_name="name_reports", db_index=False)
    key = models.TextField()  # the account's, at the time
    reporters = WordsField(default=tuple)  # hashed, to count each once
    reported_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "reported name"
        constraints = [models.UniqueConstraint(fields=["account", "key"], name="one_report_per_name")]

    def __str__(self) -> str:
        return f"report {self.pk}"
