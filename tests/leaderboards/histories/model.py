"""The rules, as plainly as they can be written: what a site should show after any history."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Game:
    id: str
    player: str
    # Lower is better.
    key: tuple
    cleared: int
    is_out: bool = False
    # Set once its contest's points are final.
    points: int | None = None


@dataclass(eq=False)
class Contest:
    """A day, a race or a tournament of one round."""

    address: str
    seed: str
    games: list[Game] = field(default_factory=list)
    # Nobody can play it any more.
    is_closed: bool = False
    is_final: bool = False
    has_podium: bool = False


def ranks(keys):
    return {name: 1 + sum(other < key for other in keys.values()) for name, key in keys.items()}


class Model:
    def __init__(self, names):
        self.banned, self.erased, self.members = set(), set(), set(names)
        self.days, self.races, self.cups = [], [], []
        # For each finished week: its days, and who contested it in the league.
        self.weeks = []

    def is_here(self, name):
        return name not in self.banned | self.erased

    def counted(self, contest):
        return [game for game in contest.games if self.is_here(game.player) and not game.is_out]

    def points(self, contest, game):
        if game.points is not None:
            return game.points
        rivals = [each for each in self.counted(contest) if each.cleared and each is not game]
        beaten = sum(each.key > game.key for each in rivals)
        return 100 * (beaten + 1) // (len(rivals) + 1) if game.cleared else 0

    def make_final(self, contest):
        for game, points in [(game, self.points(contest, game)) for game in contest.games]:
            game.points = points
        contest.is_final = True

    def board(self, day):
        return ranks({game.player: game.key for game in self.counted(day)})

    def season(self, days):
        totals = {}
        for day in days:
            for game in self.counted(day) if day.is_closed else ():
                totals[game.player] = totals.get(game.player, 0) + self.points(day, game)
        return totals

    def end_week(self, days):
        for day in days:
            self.make_final(day)
        played = {game.player for day in days for game in day.games} - self.erased
        contenders = played & self.members
        self.weeks.append((days, contenders if len(contenders) > 1 else set()))

    def champions(self):
        found = set()
        for days, contenders in self.weeks:
            totals = {name: n for name, n in self.season(days).items() if name in contenders and n}
            found |= {name for name, n in totals.items() if n == max(totals.values())}
        return found

    def order_in_race(self, race):
        """Ranks among those who are still here. Stored places may leave gaps for those who went."""
        here = [game for game in race.games if self.is_here(game.player)]
        return ranks({game.player: self._key_in_race(game) for game in here})

    def _key_in_race(self, game):
        """Time decides only between wins, and the disqualified are level."""
        lost = game.key[0]
        return (2,) if game.is_out else game.key[:2] if lost else game.key

    def cup_points(self, cup):
        return {game.player: self.points(cup, game) for game in self.counted(cup)}
