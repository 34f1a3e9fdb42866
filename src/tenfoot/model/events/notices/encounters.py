"""Notices about encounters, flight and fights."""

from typing import Literal

from tenfoot.model.events.base import Notice
from tenfoot.model.party import Who


class RollOwnTable(Notice, frozen=True, tag="roll_own_table"):
    pass


class TableNotRolled(Notice, frozen=True, tag="table_not_rolled"):
    pass


class NoTableHere(Notice, frozen=True, tag="no_table_here"):
    """Each room nearby has its title, and what is in it."""

    nearby: tuple[tuple[str, str], ...]


class DieSuggested(Notice, frozen=True, tag="die_suggested"):
    die: int
    reason: Literal["deep", "quiet", "frequent", "evasive"]
    setting: str = "encounters.die"
    """The setting that would take it."""


class SomethingHappened(Notice, frozen=True, tag="something_happened"):
    words: str


class FoundAbroad(Notice, frozen=True, tag="found_abroad"):
    monsters: str
    number: int
    doing: str
    lair: str


class LairSendsNobody(Notice, frozen=True, tag="lair_sends_nobody"):
    lair: str


class StillAtPeace(Notice, frozen=True, tag="still_at_peace"):
    monsters: str


class SignsAreOf(Notice, frozen=True, tag="signs_are_of"):
    monsters: str


class HowToMeetSigns(Notice, frozen=True, tag="how_to_meet_signs"):
    pass


class HowToMeet(Notice, frozen=True, tag="how_to_meet"):
    pass


class NowhereToHide(Notice, frozen=True, tag="nowhere_to_hide"):
    pass


class SpokeToThem(Notice, frozen=True, tag="spoke_to_them"):
    who: Who


class PatienceSpent(Notice, frozen=True, tag="patience_spent"):
    pass


class AlarmRaised(Notice, frozen=True, tag="alarm_raised"):
    pass


class Caught(Notice, frozen=True, tag="caught"):
    pass


class FoodDropped(Notice, frozen=True, tag="food_dropped"):
    pass


class NotChased(Notice, frozen=True, tag="not_chased"):
    pass


class Outran(Notice, frozen=True, tag="outran"):
    pass


class BaitTaken(Notice, frozen=True, tag="bait_taken"):
    bait: str


class BaitIgnored(Notice, frozen=True, tag="bait_ignored"):
    bait: str


class SidesTied(Notice, frozen=True, tag="sides_tied"):
    pass


class CannotSee(Notice, frozen=True, tag="cannot_see"):
    who: Who


class TooSlow(Notice, frozen=True, tag="too_slow"):
    who: Who


class Missed(Notice, frozen=True, tag="missed"):
    who: Who
    target: Who


class RoundEndDrawn(Notice, frozen=True, tag="round_end_drawn"):
    pass


class WithdrawalBegun(Notice, frozen=True, tag="withdrawal_begun"):
    who: Who
    turns: int


class WithdrawalSpoiled(Notice, frozen=True, tag="withdrawal_spoiled"):
    who: Who


class FellBack(Notice, frozen=True, tag="fell_back"):
    who: Who


class LeftTheFight(Notice, frozen=True, tag="left_the_fight"):
    who: Who


class BlowsExchanged(Notice, frozen=True, tag="blows_exchanged"):
    """`double` is 6 or 1 where such a double decides it, and otherwise 0."""

    who: Who
    total: int
    target: Who
    target_total: int
    double: int


class Clashed(Notice, frozen=True, tag="clashed"):
    who: Who
    target: Who


class TieWon(Notice, frozen=True, tag="tie_won"):
    who: Who


class PowerUsed(Notice, frozen=True, tag="power_used"):
    monsters: str
    power: str


class NotHurt(Notice, frozen=True, tag="not_hurt"):
    """A blow lands on something that is immune to it."""

    who: Who
    target: Who


class TurningTried(Notice, frozen=True, tag="turning_tried"):
    who: Who


class Turned(Notice, frozen=True, tag="turned"):
    who: Who
    destroyed: bool
    unrolled: bool


class NoneTurned(Notice, frozen=True, tag="none_turned"):
    pass


class LoyaltyTested(Notice, frozen=True, tag="loyalty_tested"):
    who: Who
    loyal: bool
    in_peril: bool
