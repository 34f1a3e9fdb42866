"""Gives a program's own player the first say in each move."""

from collections.abc import Iterable
from copy import deepcopy

from tenfoot.dice.sources import Question
from tenfoot.engine.language.lines import read_line
from tenfoot.engine.language.own_words import in_usual_words
from tenfoot.errors import Refused
from tenfoot.model.orders import Order, Talk
from tenfoot.model.party import Character
from tenfoot.model.viewer import PLAYERS
from tenfoot.playtest.bot.driver import Driver
from tenfoot.playtest.bot.player import Player
from tenfoot.playtest.bot.rules_knowledge import RulesKnowledge
from tenfoot.playtest.bot.styles import Style
from tenfoot.procedures.core.situation import Situation
from tenfoot.views.entries import entries_since
from tenfoot.views.view_building import view_of
from tenfoot.words import listing

_YES_OR_NO = ("yes", "no")


class PlayerDriver(Driver):
    describes = True

    def __init__(
        self,
        start: Situation,
        seed: int,
        party: Iterable[Character],
        known_rules: RulesKnowledge,
        style: Style,
        player: Player,
    ) -> None:
        super().__init__(start, seed, party, known_rules, style)
        self._player = deepcopy(player)  # What it remembers of one delve must not reach the next.
        self._news = entries_since(0, self._latest, PLAYERS)
        self._mistake = ""

    def do(self, *orders: Order) -> set[str]:
        turn, kinds = self.game.state.turn, super().do(*orders)
        if self._mistake:
            raise Refused(self._mistake, code="not_understood")
        self._news += entries_since(turn, self._latest, PLAYERS)
        return kinds

    def own_move(self) -> bool:
        if self.memory.turn >= self.home_at:
            return False
        news, self._news = self._news, []
        line = self._player.act(view_of(self.game.situation(PLAYERS), None), news)
        if line is None:
            return False
        orders, met = self._read(line), self.memory.meeting
        if met and any(isinstance(order, Talk) for order in orders) and not self.they_can_talk():
            self._player.refused(line, Refused("They cannot be talked to.", code="past_talking"))
            return False
        self.do(*orders)
        if self.refusal:
            self._player.refused(line, self.refusal)
            return False
        if self.memory.outside and not (met or self.homeward):
            self.homeward = "left"
        return True

    def choose(self, question: Question) -> int:
        ways = question.ways or _YES_OR_NO
        answer = self._player.answer(question.text, ways)
        if answer in ways:
            return ways.index(answer) + 1 if question.ways else int(answer == "yes")
        if answer is not None:  # Raised from here, it would pass for the rules' refusal of the line.
            self._mistake = f"{self.style.name} answered {answer!r}. Answer with {listing(ways, 'or')}, or None."
        return super().choose(question)

    def _read(self, typed: str) -> tuple[Order, ...]:
        """A line that no crawl could take is a mistake in the program, and ends the playtest."""
        try:
            line = read_line(in_usual_words(self.game.situation(PLAYERS), typed))
        except Refused as refusal:
            raise Refused(f'{self.style.name} gave the line "{typed[:80]}". {refusal}', code=refusal.code) from None
        if not line.plain or line.rolls:
            reason = "A simulated party can only act: it cannot undo, fix a roll, ask for a list or name a file."
            raise Refused(f'{self.style.name} gave the line "{typed[:80]}". {reason}', code="not_understood")
        return line.orders
