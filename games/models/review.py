from django.db import models


class Review(models.Model):
    """The coach's findings on one finished board."""

    board = models.OneToOneField("Board", models.CASCADE, primary_key=True)
    counts = models.JSONField()  # the codes left at the start, and after each row
    # A `RowReview` for each row. Null for a board that has only been a line in a rival's chart.
    rows = models.JSONField(null=True)
    is_whole = models.BooleanField(default=False)  # a slow one is first stored with only its opening rows

    def __str__(self) -> str:
        return f"review of board {self.pk}"
