from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts.api.authentication import caller
from accounts.identity import TOKEN
from core.throttling import allows, network_of, seconds_left

PER_PLAYER = 600
PER_TOKEN = 120
# Callers who are not yet players share their address's allowance, a whole classroom perhaps.
PER_ADDRESS = 1200


class PlayerThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        # Apart from its owner's, so that a busy dashboard never holds up their moves.
        if token := request.META.get(TOKEN):
            return allows(f"token:{token.pk}", PER_TOKEN)
        player = caller(request)
        if player:
            return allows(str(player.pk), PER_PLAYER)
        return allows(network_of(str(self.get_ident(request))), PER_ADDRESS)

    def wait(self) -> float:
        return seconds_left()
