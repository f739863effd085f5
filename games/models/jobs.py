from django.db import models


class JobRun(models.Model):
    """When a scheduled job last finished without an error."""

    task = models.CharField(max_length=100, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.task.rpartition(".")[2].replace("_", " ").capitalize()
