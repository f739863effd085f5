from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    """A request that a service turns down: a code, its data, and one whole sentence.

    The sentence is worded only when it is shown, and so in its reader's language.
    """

    code, status = "refused", 409

    def __init__(self, sentence: StrOrPromise, **data: object) -> None:
        super().__init__()
        self.sentence, self.data = sentence, data

    def __str__(self) -> str:
        return str(self.sentence % self.data if self.data else self.sentence)
