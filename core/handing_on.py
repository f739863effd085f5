"""Lets a request that turns out to need a search leave the threads that players are waiting for.

Its view changes nothing, and the front door has it answered again in the slow lane.
"""

from http import HTTPStatus

from django.http import HttpRequest, JsonResponse

# The front door sets this in the environment of a move or a start.
IN_A_HURRY = "tens.in_a_hurry"
# No client ever gets it, but the log shows it.
HANDED_ON = HTTPStatus.TEMPORARY_REDIRECT


def is_in_a_hurry(request: HttpRequest) -> bool:
    return IN_A_HURRY in request.META


def to_the_slow_lane() -> JsonResponse:
    return JsonResponse({}, status=HANDED_ON)
