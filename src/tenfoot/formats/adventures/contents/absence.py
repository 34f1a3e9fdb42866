"""What shows that a creature is not in the room: it is dead, pictured, next door, long gone or only talked about."""

import re

from tenfoot.formats.adventures.contents.near_words import ASIDE, NearWords, Presence
from tenfoot.formats.adventures.contents.sentences import BLOCK, ends_in_quotation
from tenfoot.formats.adventures.contents.vocabulary import ACTS, ADVENTURERS, LIFELESS, MATERIALS, is_form_of
from tenfoot.formats.tables.vocabulary import COME_ALIVE

# What may stand before a creature.
_PICTURED = (
    r"\b(?:depict|portray|represent|resembl|illustrat)\w*|\b(?:shows?|showing|shaped like|(?:shapes?|forms?) of)\b"
    r"|\b(?:carved|painted|engraved|embroidered|decorated|etched|adorned|sculpted) (?:\w+ )?(?:with|as|like|into)\b"
    r"|\b(?:statue|statuette|carving|painting|mural|fresco|tapestry|tapestrie|mosaic|relief|portrait|idol|illusion"
    r"|image|drawing|corpse|bodie|remain|trophie|victim)(?:e?s)?(?: of\b|:| \()"
    r"|\b(?:polymorph|turn|transform|chang)\w* (?:\w+ ){0,2}into $|\b(?:enough|made|sized|fit) for $"
    r"|\b(?:banner|flag|crest|shield|sign)s? (?:bear(?:s|ing)?|with|of) $"
    r"|\benough\b[^,;:(]* to \w+ $|\b(?:to|towards?) the (?:\w+ ){1,2}of $"
    r"|\b(?:body|bones|head|skull|skeleton|hide|skin|pelt|carcass|track|likeness|effigy|bust|tomb|work|size)s? of $"
)
_HEARSAY = (
    r"\b(?:knows?|warns?|says?|said|tells?|claims?|believes?|thinks?|rumou?r\w*|legends?|asks?|fears?|reads|hears?"
    r"|heard|mentions?|describes?|recounts?|explains?|records?|suspects?|formerly|used to|ago|was|were|originally"
    r"|once (?:held|housed|home|the|an?|contained|lived|had|\w+ed))\b(?!.*\b(?:now|but|today)\b)"
)
_DENIED = (
    r"\b(?:whether|until|because|no|not|never|nor|like|as though|as if)\b"
    r"(?![^,;:(]* (?:in fact|actually|really|but|except|is|are) )[^,;:(]*$"
)
_CONDITION = r"\b(?:if|unless|should|when|whenever)\b([^,;:(]*)$"
_CHANCE = r"\bchance\b|[0-9] ?%|\b[1-5][ -]in[ -]6\b|\bon a (?:roll of )?[0-9]|\bwandering\b|\brandom encounter"
_NOT_OF_THE_ROOM = r"(?i)rumou?r|lore\b|legend|history|background|hook|development"
"""The heading of words that tell of other times."""

# What may stand after one.
_ROOM = (
    r"(?:(?:the )?(?:room|area|location|chamber|cave|level|lair|cell)s? ?#?[a-z]?[0-9]|#\w"
    r"|[a-z]?[0-9]+[a-z]?\b(?![ -]?\w|['’]))"
)
_ELSEWHERE = (
    rf"{ASIDE}(?:,(?= who))?(?: (?!here|and|flee|run|retreat|guard|key)[a-z]+){{0,3}}? \(?(?:(?:in|from|at|of) {_ROOM}"
    rf"|in the \w+ \((?:see )?{_ROOM}|next door|elsewhere|upstairs|downstairs|away\b(?! from)|absent|gone\b"
    r"|out (?:hunting|raiding|on)|(?:in|from) (?:the|an?) (?:next|adjoining|adjacent|nearby|neighbou?ring|other))"
)
_AT_TIMES = (
    r" (?:will |then )?(?:arrives?|comes?|returns?|investigates?|pass(?:es)? (?:by|through)|visits?)\b"
    r"(?! out| to life)"
    r"|(?: [a-z]+){1,5} (?:(?:each|every) (?:morning|evening|day|hour|week|few)|once an? |from time to time)"
)
_DEAD = (
    r"(?:,| \(|:)? ?(?:(?:is|are|lies?|lying|rests?|hangs?|has|have|been|all|both|long|now|here|recently|freshly)"
    r",? ){0,3}"
    r"(?:dead|slain|killed|died|murdered|carved|painted|engraved|petrified|stuffed|turned to stone|mounted on the"
    r"|entombed|interred|in peace|in state|impaled|roast\w*|frozen|preserved|embroidered|etched)\b(?! (?:an?|some)\b)"
)
_NOT_NOW = (
    r",? (?:who |that |here )?(?!.* still\b)(?:was|were|had|once|used to|never|no longer|rarely|seldom|avoids?|shuns?"
    r"|built|made|left|took|came|fled|dug|slew|went|fell|stole|hid|ate|wrote|found|broke|brought|gave|ran|saw"
    r"|\w\w+[^e ]ed (?:the|this|it)|(?:has|have) (?:long )?(?:left|gone|fled|abandoned|moved on)"
    r"|(?:do|does|will) not (?:come|enter|go)|(?:can|could|may|might|would|should|must)(?! be (?:found|seen|met)))\b"
    r"|,? \w+ed (?:\w+ ){0,6}ago\b|.*\b(?:unoccupied|deserted|none now|but they have (?:all )?(?:gone|left))\b"
)
_USES_THE_ROOM = (
    r" (?:\w+ly |often |sometimes |also )?(?:(?:use|keep|store|dump|throw|toss|bring|stash|draw|dispose|come|visit"
    r"|leave|collect|bury|burie|consider|call|believe|think|know|fear)s?|ha(?:s|ve) (?:\w+ )?(?:set|built|dug|left"
    r"|rigged|strung|placed|stored|hidden|blocked|barricaded|looted|taken(?! up| over)))\b"
    r"(?! (?:\w+ )?(?:court|watch|guard|vigil|life))"
)
_HERE_STILL = rf"{ASIDE},? (?:which|who|that|and) (?:(?:is|are) )?(?:still|now|\w+(?<!ed) here)\b"
_OF_THE_PARTY = r" (?:who|that|will|with a|feels?|gets?|gains?|notices?|has a|have a|\w+ing the)\b"
_WAKES = r"\b(?:living|animat|attack|rise|rising|comes? to life|spring|lurch|undead|guard|hostile|fight)"
_BONES_REST = r"\b(?:of an?\b|lies?\b|lying|slump|sprawl|hunch|chain|shackl|manacl|clutch|hangs?|sits?|seated|litter)"
_MADE_OF_ANYTHING = (
    "golem",
    "giant",
    "dragon",
    "elemental",
    "construct",
    "automaton",
    "automata",
    "guardian",
    "gargoyle",
)


def absence_by_verb(near: NearWords) -> Presence | None:
    """What the words after a name show, which holds for any name that is joined to it."""
    if re.match(_ELSEWHERE, near.after):
        return Presence.ELSEWHERE
    if re.match(_AT_TIMES, near.after):
        return Presence.BY_CHANCE
    is_dead = re.match(_DEAD, near.after) and not re.search(_WAKES, near.after)
    return Presence.SPOKEN_OF if is_dead or re.match(_NOT_NOW, near.after) else None


def absence_of(near: NearWords) -> Presence | None:
    if re.search(_CHANCE, near.before + near.phrase):
        return Presence.BY_CHANCE
    is_absent = _is_talk(near) or _is_supposed(near) or _is_dead(near) or _is_still(near) or _is_anyone(near)
    only_uses_it = near.mention.opener in ("the", "bare") and re.match(_USES_THE_ROOM, near.after)
    return Presence.SPOKEN_OF if is_absent or only_uses_it else None


def _is_talk(near: NearWords) -> bool:
    if re.search(_NOT_OF_THE_ROOM, near.sentence.under) or re.match(_NOT_OF_THE_ROOM, near.before):
        return True
    if re.match(_HERE_STILL, near.after):
        return False
    if near.sentence.words.endswith("?"):
        return True
    quoted = ends_in_quotation(near.before, inside=near.sentence.quoted)
    return quoted or any(re.search(pattern, near.before) for pattern in (_HEARSAY, _PICTURED, _DENIED))


def _is_supposed(near: NearWords) -> bool:
    """Whether it is inside a condition. In "if the lid is moved a mummy rises" the condition is over."""
    condition = re.search(_CONDITION, near.before)
    if not condition:
        return False
    has_ended = near.verb or re.search(r" (?:is|are) \w+ed \w+ ", condition[1])
    return not (len(condition[1].split()) > 1 and near.mention.is_new and has_ended)


def _is_dead(near: NearWords) -> bool:
    words = near.phrase.split()
    is_called_so = not LIFELESS.isdisjoint(words) and COME_ALIVE.isdisjoint(words) and not near.mention.in_book
    is_called_so = is_called_so or (near.mention.opener == "the" and near.after.endswith(" dead."))
    opening = near.before.partition(" ")[0]  # As in "Carved on the door are two lions".
    return (is_called_so or opening in LIFELESS | {"frozen", "buried"}) and not re.search(_WAKES, near.after)


def _is_still(near: NearWords) -> bool:
    """A bronze lion is a statue and most skeletons are only bones, unless they are said to move."""
    mention = near.mention
    if mention.kind == "skeleton":
        does_nothing = mention.number == "1" and mention.opener != "bare" and not (near.verb or BLOCK in near.after)
        seems_so = does_nothing or bool(re.search(_BONES_REST, near.before[-30:] + near.after[:40]))
        seems_so = seems_so and not (near.stressed and near.sentence.stresses_monsters)
    else:
        is_made = not MATERIALS.isdisjoint(near.phrase.split()) and mention.kind not in _MADE_OF_ANYTHING
        seems_so = is_made and not (mention.in_book or "d" in mention.number or is_form_of(near.verb, ACTS))
    return seems_so and not re.search(_WAKES, f"{near.phrase}{near.after} {near.following}")


def _is_anyone(near: NearWords) -> bool:
    """Whether it is whichever of the party fits, as in "a dwarf will notice"."""
    mention = near.mention
    is_a_class = mention.name in ADVENTURERS and mention.opener != "count" and not mention.leader
    return is_a_class and bool(re.match(_OF_THE_PARTY, near.after))
