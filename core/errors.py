class Refusal(Exception):
    """A request that a service turns down, with a sentence for whoever made it."""

    code, status = "refused", 409
