from django.contrib.auth import hashers


class Argon2Hasher(hashers.Argon2PasswordHasher):
    """OWASP's setting, which takes a ninth of the processor time of Django's default."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def must_update(self, encoded: str) -> bool:
        """A stronger hash stays, since a new one would log the player's other devices out."""
        params = self.decode(encoded)["params"]
        return bool(params.memory_cost < self.memory_cost or params.time_cost < self.time_cost)
