from django.db import models


class JobRun(models.Model):
    """When a scheduled job last finished without an error."""

    task = models.CharField(max_length=100, primary_key=True)
    at = models.DateTimeField()

    class Meta:
        db_table = "games_jobrun"

    def __str__(self) -> str:
        return self.task.rpartition(".")[2].replace("_", " ").capitalize()


class JobFailure(models.Model):
    """A scheduled job whose latest run raised an error. Its next success deletes the row."""

    task = models.CharField(max_length=100, primary_key=True)
    at = models.DateTimeField()

    class Meta:
        db_table = "games_jobfailure"

    def __str__(self) -> str:
        return self.task


class Release(models.Model):
    """A version of Tens that has migrated this database.

    Every release reads this table to refuse a newer database, so its name and column never change.
    """

    version = models.CharField(max_length=40, primary_key=True)

    def __str__(self) -> str:
        return self.version
