"""The settings for town."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Annotated

from msgspec import field

from tenfoot.errors import Refused
from tenfoot.model.amounts.prices import Price, price_in
from tenfoot.model.coins import COPPERS, GOLD, USUAL_PLATINUM, CoinKind, in_coppers, sum_in_words
from tenfoot.model.fields import Amount, Name, about, limits
from tenfoot.model.orders import TravelOn, TurnBack
from tenfoot.model.party import Character, gear_name
from tenfoot.procedures.core.actors import on_paper
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import count, listing

USUAL_PRICES = {
    "torch": "1 gp for 6", "lantern": "10 gp", "oil": "2 gp", "spike": "1 gp for 12", "provision": "5 gp for 7",
    "rope": "1 gp", "pole": "1 gp", "crowbar": "10 gp", "tools": "25 gp",
}  # fmt: skip
"""They are here and not in a ruleset's file, so that a crawl which was stored without prices has them too."""

_FREE = Price(0)


class Town(Settings, frozen=True):
    accounts: Annotated[bool, about("Whether Tenfoot keeps the party's accounts in town. If not, all is free.")] = True
    free_resupply: Annotated[bool, about("Whether resupplying costs nothing.")] = False
    upkeep: Annotated[Name, ruling("A character's upkeep for a day.")] = "1 gp"
    provisions: Annotated[Amount, ruling("The provisions that a character eats in a day, in place of upkeep.")] = 1
    eat_first: Annotated[bool, ruling("Whether provisions go before money in town, as they do on the road.")] = False
    wage: Annotated[Name, about("A hireling's wage for a day.")] = "1 gp"
    hireling_share: Annotated[int, limits(ge=0, le=100), about("A hireling's percentage of a full share.")] = 50
    coin: Annotated[Name, about("The coin that sums are told in. With any but gp, there is no small change.")] = "gp"
    prices: Annotated[dict[str, Name], about('The price list, as in torch = "1 gp for 6".')] = field(
        default_factory=USUAL_PRICES.copy
    )
    platinum: Annotated[int, limits(ge=2, le=100), about("What a platinum piece is worth in gold.")] = USUAL_PLATINUM

    def coppers(self, coins: Mapping[CoinKind, int]) -> int:
        return in_coppers(coins, self.platinum)

    def price_list(self) -> dict[str, Price]:
        prices = ((name, price_in(words, self.platinum)) for name, words in self.prices.items())
        return {gear_name(name): price for name, price in prices if price}

    def cost(self, price: Price, number: int) -> int:
        """In coppers. Part of a bundle is rounded up to the smallest usual coin."""
        step = self.smallest_coin if price.coppers % self.smallest_coin == 0 else 1
        return step * -(-price.coppers * number // (price.number * step))

    @property
    def smallest_coin(self) -> int:
        return COPPERS["sp"] if self.coin == "gp" else GOLD

    def counted_out(self, coppers: int) -> Counter[CoinKind]:
        """A sum in the coins that a shop would give."""
        gold, small = divmod(coppers, GOLD)
        silver, copper = divmod(small, COPPERS["sp"])
        return +Counter[CoinKind]({"gp" if self.coin == "gp" else "plain": gold, "sp": silver, "cp": copper})

    def upkeep_for(self, days: int) -> int:
        return self.cost(price_in(self.upkeep, self.platinum) or _FREE, days)

    def usual_wage(self, days: int) -> int:
        return self.cost(price_in(self.wage, self.platinum) or _FREE, days)

    def wage_for(self, hireling: Character, days: int) -> int:
        own = hireling.figures.get("wage")
        return self.usual_wage(days) if own is None else max(own, 0) * GOLD * days

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        sums: dict[tuple[str, ...], str] = {("upkeep",): self.upkeep, ("wage",): self.wage}
        for key, words in (sums | {("prices", name): words for name, words in self.prices.items()}).items():
            if words and price_in(words) is None:
                yield key, f'"{words}" is not a price. Write it like "2 gp", "5 sp" or "1 gp for 6".'

    def explain(self) -> RuleTexts:
        if self.coin == "gp":
            yield "town.purse", f"A gold piece is worth 100 cp, 10 sp or 2 ep, and a platinum piece {self.platinum} gp."
        if not self.accounts:
            yield "town.purse", "The table keeps the party's accounts on paper, so days and supplies cost nothing here."
            return
        yield "town.purse", "A haul goes to the party's purse, to be shared, handed over, spent or taken back in."
        yield "town.purse", f"A hireling gets {self.hireling_share}% of a share. Valuables sell for their worth."
        cost = "nothing" if self.free_resupply else "what it lacks, on credit if need be"
        yield "town.shop", f"Resupplying fills each kit, and costs {cost}. The referee prices what is not listed."
        if listed := self.price_list():
            prices = (f"{count(n, gear)} {sum_in_words(each, self.coin)}" for gear, (each, n) in listed.items())
            yield "town.prices", f"The prices are {listing(prices)}."
        upkeep = sum_in_words(self.upkeep_for(1), self.coin)
        wage = sum_in_words(self.usual_wage(1), self.coin)
        yield "town.days", f"A day away costs each character {count(self.provisions, 'provision')} or {upkeep}."
        yield "town.days", f"A hireling's wage is {wage} a day. A shortfall is reported, and stops nothing."


def keeps_accounts(now: Situation) -> bool:
    """Whether days and supplies are charged for. A party on paper has its money there too."""
    return now.rules.town.accounts and not on_paper(now)


def in_town(now: Situation) -> bool:
    return now.state.party.outside and not now.state.journey


def on_the_road() -> Refused:
    typing = 'Say "travel on", or "travel back".'
    return Refused("The party is on the road.", code="outside", typing=typing, remedies=[TravelOn(), TurnBack()])
