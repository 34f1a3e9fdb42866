"""Judges from its sentence whether a creature is in the room, or is only spoken of."""

import re
from enum import IntEnum

from tenfoot.formats.adventures.contents.mentions import Mention
from tenfoot.formats.adventures.contents.sentences import BLOCK, KeySentence, ends_in_quotation
from tenfoot.formats.adventures.contents.vocabulary import (
    ACTS,
    ADVENTURERS,
    ALSO_THINGS,
    HARMLESS,
    LIFELESS,
    MATERIALS,
    MAY_WAKE,
    ROLES,
    VERBS,
    is_form_of,
    names_doer,
)
from tenfoot.formats.tables.vocabulary import COME_ALIVE, DEEDS, POSTURES


class Presence(IntEnum):
    ELSEWHERE = -2
    """Said to be in another room."""
    BY_CHANCE = -1
    """Said to come only at times."""
    SPOKEN_OF = 0
    PERHAPS = 1
    HERE = 2


# What may stand before a creature.
_OPENS_CLAUSE = (
    r"(?:^|[,;:(—–+&|]|\s-|\b(?:and|but|where|while|plus|also|then|now|here|inside|within|usually|currently))"
    r" ?(?:(?:about|around|at least|up to|only|just|actually|really|in fact|perhaps|some) )?$"
)
_IS_OR_HOLDS = (
    r"\b(?:is|are|be|'s|contain(?:s|ing)?|hold(?:s|ing)?|hous(?:es?|ing)|hides?|conceals?|shelters?|harbou?rs?|hosts?"
    r"|releases?|awakens?|wakes?|disturbs?|reveals?|summons?|animates? as|rises? as|finds?|meets?|encounters?|sees?"
    r"|(?:stand|sit|lie|lurk|wait|live|dwell|sleep|hang|crouch|rest|float|swim|perch|squat|lair|nest|come|crawl)s?"
    r"|(?:guard|inhabit|occupi|haunt|infest|defend|mann|tend|attend|watch|protect|attack|ambush|accompani|flank"
    r"|surround"
    r"|groom|serv|staff|us|claim|overrun|taken over|l|command|rul|work|operat|greet|escort)(?:ed)? by"
    r"|(?:infested|crawling|swarming|teeming|filled|alive) with|full of|home (?:to|of)"
    r"|(?:lair|den|nest|quarters|pen|kennel|roost|abode|barracks|stable)s? (?:of|for))"
    r" (?:(?:also|always|usually|currently|now|still|actually|really|in fact|about|at least|up to|only|just) ){0,2}$"
)
_JOINS = (
    rf"(?:[ ,:.()\[\]+&{BLOCK}]|\b(?:and|or|with|w/|plus|along|together|as well as|led by|riding|mounted on)(?!\w))*"
)
_WITH = r"\b(?:with|w/|alongside|beside|over) $"
_PICTURED = (
    r"\b(?:depict|portray|represent|resembl|illustrat)\w*|\b(?:shows?|showing|shaped like|(?:shapes?|forms?) of)\b"
    r"|\b(?:carved|painted|engraved|embroidered|decorated|etched|adorned|sculpted) (?:\w+ )?(?:with|as|like|into)\b"
    r"|\b(?:statue|statuette|carving|painting|mural|fresco|tapestry|tapestrie|mosaic|relief|portrait|idol|illusion"
    r"|image|drawing)(?:e?s)?(?: of\b|:| \()"
)
_HEARSAY = (
    r"\b(?:knows?|warns?|says?|said|tells?|claims?|believes?|thinks?|rumou?r\w*|legends?|asks?|fears?|reads|hears?"
    r"|heard|mentions?|describes?|recounts?|explains?|records?|suspects?|formerly|used to|long ago|was|were|originally"
    r"|once (?:held|housed|home|the|an?|contained|lived|had|\w+ed))\b(?!.*\b(?:now|but)\b)"
)
_IN_CONDITION = (
    r"\b(?:if|unless|should|whether|when|whenever|until|because|no|not|never|nor|like|as though)\b"
    r"(?![^,;:(]* (?:in fact|actually|really) )[^,;:(]*$"
)
_CHANCE = r"\bchance\b|[0-9] ?%|\b[1-5][ -]in[ -]6\b|\bon a (?:roll of )?[0-9]|\bwandering\b|\brandom encounter"

# What may stand after one.
_ASIDE = rf"(?: ?\([^()]{{0,400}}\)|:? ?{BLOCK}+)?"
_ROOM = (
    r"(?:(?:the )?(?:room|area|location|chamber|cave|level|lair|cell)s? ?#?[a-z]?[0-9]|#\w"
    r"|[a-z]?[0-9]+[a-z]?\b(?![ -]?\w|['’]))"
)
_ELSEWHERE = (
    rf"{_ASIDE}(?: (?!here|and|flee|run|retreat|guard|key)[a-z]+){{0,3}}? \(?(?:(?:in|from|at|of) {_ROOM}"
    rf"|in the \w+ \((?:see )?{_ROOM}|next door|elsewhere|upstairs|downstairs|away\b(?! from)|absent|gone\b"
    r"|out (?:hunting|raiding|on)|(?:in|from) (?:the|an?) (?:next|adjoining|adjacent|nearby|neighbou?ring|other))"
)
_LIFELESS_AFTER = (
    r"(?:,| \(|:)? ?(?:(?:is|are|lies?|lying|hangs?|has|have|been|all|both|long|now|here|recently|freshly) ){0,3}"
    r"(?:dead|slain|killed|died|murdered|carved|painted|engraved|petrified|stuffed|turned to stone|mounted on the"
    r"|impaled|roast|frozen|preserved|embroidered|etched)"
)
_NOT_NOW = (
    r",? (?:who |that )?(?:was|were|had|once|used to|never|no longer|rarely|seldom|avoids?|shuns?|built|made|left|took"
    r"|came|fled|dug|slew|went|fell|stole|hid|kept|(?:has|have) (?:long )?(?:left|gone|fled|abandoned|moved on)"
    r"|(?:do|does|will) not (?:come|enter|go)|(?:can|could|may|might|would|should|must)(?! be (?:found|seen|met)))\b"
)
_USES_THE_ROOM = (
    r" (?:\w+ly |often |sometimes |also )?(?:(?:use|keep|store|dump|throw|toss|bring|stash|draw|dispose|come"
    r"|visit|leave"
    r"|collect|bury|burie|consider|call|believe|think|know|fear)s?|ha(?:s|ve) (?:\w+ )?(?:set|built|dug|left"
    r"|rigged|strung"
    r"|placed|stored|hidden|blocked|barricaded|looted|taken(?! up| over)))\b"
    r"(?! (?:\w+ )?(?:court|watch|guard|vigil))"
)
_AT_TIMES = (
    r" (?:will |then )?(?:arrives?|comes?|returns?|investigates?|pass(?:es)? (?:by|through)|visits?)\b(?! out| to life)"
    r"|(?: [a-z]+){1,5} (?:(?:each|every) (?:morning|evening|day|hour|week|few)|once an? |from time to time)"
)
_IS_HERE = (
    r" (?:(?:is|are|will be) (?:\w+ ){0,2}?(?:here|home|asleep|present|inside|within|\w{3,}ing|chained|seated|posted"
    r"|stationed|hidden|trapped|bound|imprisoned|housed|quartered|kept|coiled|curled|perched)"
    r"|(?:\w+ ){0,3}here|(?:has|have) (?:\w+ ){0,3}(?:lair|home|nest|den|residence))\b"
)
_THEY_FIGHT = r"(?:They|It) (?:will )?(?:attack|animate|fight|flee|ambush|hate|(?:is|are) (?:hostile|hungry|asleep))"
_FULL_NAME = r"green slime|(?:yellow|brown|russet) mou?ld|violet fungus|\w (?:ooze|pudding|jelly|horror)|gelatinous"
_WAKES = r"(?i)\b(?:animat|attack|rise|rising|come to life|comes to life|spring|lurch|undead|guard|hostile|fight)"
_MADE_OF_ANYTHING = ("golem", "giant", "dragon", "elemental", "construct", "automaton", "guardian", "gargoyle")
_STAYS = frozenset({"sit", "stand", "lie", "wait", "rest", "hide", "hang", "cling", "work", "squat", "kneel", "coil"})
_UNTOLD = r"(?i)rumou?r|lore\b|legend|history|background|hook|development"


def presences(sentence: KeySentence, mentions: list[Mention], following: str = "") -> list[tuple[Mention, Presence]]:
    """`following` is the next sentence, which may say that what seems lifeless is not."""
    text = sentence.words.lower() if len(sentence.words.lower()) == len(sentence.words) else sentence.words
    judged: list[tuple[Mention, Presence]] = []
    for mention in mentions:
        before, after = text[max(mention.start - 200, 0) : mention.start], text[mention.end : mention.end + 500]
        if not (mention.known or _acts_alive(mention, sentence, before, after, following)):
            continue
        by_verb = _ruled_out_by_verb(after)
        presence = by_verb if by_verb is not None else _ruled_out(mention, sentence, before, after, following)
        last, its_presence = judged[-1] if judged else (None, None)
        gap = text[last.end : mention.start] if last else ";"
        joined = len(gap) < 500 and re.fullmatch(_JOINS, gap) and not (gap.endswith(", and ") and _verb(after))
        if last and by_verb is not None and gap in (" and ", " or "):  # "An orc and a goblin lie dead."
            judged[-1] = last, by_verb
        if presence is None:
            is_with = re.search(_WITH, before) or (mention.opener == "count" and not before.endswith(" of "))
            accompanies = its_presence == Presence.HERE and bool(is_with)
            presence = _by_place(mention, sentence, before, after, accompanies=accompanies)
            if last and its_presence is not None and joined:
                # "The priest and 3 acolytes" are both here, though "the priest" alone would not show it.
                if its_presence == Presence.PERHAPS and last.opener != "count" and presence == Presence.HERE:
                    judged[-1] = last, presence
                presence = min(its_presence, Presence.PERHAPS) if " or " in f" {gap.strip(',( ')} " else judged[-1][1]
        judged.append((mention, presence))
    return judged


def _ruled_out(mention: Mention, sentence: KeySentence, before: str, after: str, following: str) -> Presence | None:
    phrase = sentence.words[mention.start : mention.end].lower()
    if re.search(_CHANCE, before + phrase):
        return Presence.BY_CHANCE
    quoted = ends_in_quotation(before, inside=sentence.quoted)
    if quoted or re.search(_UNTOLD, sentence.under) or re.match(_UNTOLD, before):
        return Presence.SPOKEN_OF
    if re.search(_HEARSAY, before) or re.search(_PICTURED, before) or re.search(_IN_CONDITION, before):
        return Presence.SPOKEN_OF
    if _seems_lifeless(mention, phrase, before, after) and not re.search(_WAKES, f"{phrase}{after} {following}"):
        return Presence.SPOKEN_OF
    dead = not LIFELESS.isdisjoint(phrase.split())
    if dead and COME_ALIVE.isdisjoint(phrase.split()) and not re.search(_WAKES, after):
        return Presence.SPOKEN_OF
    if LIFELESS.intersection(before.split()[:1]) or before.startswith(("frozen ", "buried ")):
        return Presence.SPOKEN_OF
    if mention.opener in ("the", "bare") and re.match(_USES_THE_ROOM, after):
        return Presence.SPOKEN_OF
    is_anyone = mention.name in ADVENTURERS and mention.opener != "count" and not mention.leader
    if is_anyone and re.match(r" (?:who|that|will|with a|gets?|gains?|notices?|has a|have a|\w+ing the)\b", after):
        return Presence.SPOKEN_OF
    return None


def _ruled_out_by_verb(after: str) -> Presence | None:
    if re.match(_ELSEWHERE, after):
        return Presence.ELSEWHERE
    if re.match(_AT_TIMES, after):
        return Presence.BY_CHANCE
    is_dead = re.match(_LIFELESS_AFTER, after) and not re.search(_WAKES, after)
    is_gone = re.search(r"\b(?:unoccupied|deserted|none now)\b|^,? \w+ed (?:\w+ ){0,6}ago\b", after)
    return Presence.SPOKEN_OF if is_dead or is_gone or re.match(_NOT_NOW, after) else None


def _seems_lifeless(mention: Mention, phrase: str, before: str, after: str) -> bool:
    """A bronze lion is a statue and most skeletons are only bones, unless they are said to move."""
    if mention.kind == "skeleton":
        rests = r"\b(?:of an?\b|lies?\b|lying|slump|sprawl|hunch|chain|shackl|manacl|clutch|hangs?|sits?|seated|litter)"
        return bool(re.search(rests, before[-30:] + after[:40])) or (
            mention.number == "1" and not _verb(after) and BLOCK not in after and mention.opener != "bare"
        )
    is_made = not MATERIALS.isdisjoint(phrase.split()) and mention.kind not in _MADE_OF_ANYTHING
    return is_made and not (mention.in_book or "d" in mention.number or is_form_of(_verb(after), ACTS))


def _by_place(mention: Mention, sentence: KeySentence, before: str, after: str, *, accompanies: bool) -> Presence:
    """What follows from its place in the sentence. A book brings in what is here with a number or with "a"."""
    opens, held = re.search(_OPENS_CLAUSE, before[-40:]), re.search(_IS_OR_HOLDS, before[-60:])
    verb, stressed = _verb(after), _is_stressed(mention, sentence)
    acts = is_form_of(verb, ACTS) or is_form_of(verb, _STAYS) or bool(re.match(_ASIDE + _IS_HERE, after))
    is_new = mention.opener in ("count", "a")
    if mention.kind in ALSO_THINGS and re.search(_FULL_NAME, mention.name):
        is_new, held = True, held or re.search(r"\b(?:with|in|of) $", before)
    elif mention.kind in ALSO_THINGS and not (
        is_form_of(verb, ACTS) or (held and is_form_of(held[0].split()[0], ACTS))
    ):
        if not (is_new and (stressed or mention.opener == "count" or "giant" in mention.name)):
            return Presence.SPOKEN_OF
    if mention.name in ADVENTURERS and mention.opener == "a" and not (acts or held or stressed or mention.leader):
        # "A cleric knows the sign" is of the party's own.
        return Presence.PERHAPS if not after[1:2].isalpha() or after.startswith(" and ") else Presence.SPOKEN_OF
    if mention.kind in HARMLESS and not (stressed or mention.in_book or "giant" in mention.name):
        return Presence.PERHAPS if is_new else Presence.SPOKEN_OF
    if mention.name in ROLES and re.search(r"\b(?:one|each|of them|he|she|it|who) is $", before):
        return Presence.SPOKEN_OF
    if is_new:
        # A phrase of place may open the sentence with no comma, as in "Behind the door two ghouls wait".
        has_verb = verb and not (verb.endswith("ing") and after.startswith(f" {verb}"))
        is_subject = has_verb and not re.search(r"\b(?:of|by|to|for|from|with) $", before)
        if opens or held or accompanies or is_subject or (stressed and not before.endswith(" of ")):
            return Presence.HERE
        return Presence.PERHAPS if mention.opener == "count" and not before.endswith(" of ") else Presence.SPOKEN_OF
    if held:
        return Presence.HERE if mention.opener == "bare" or stressed or mention.leader else Presence.PERHAPS
    if not opens:
        return Presence.PERHAPS if stressed else Presence.SPOKEN_OF
    if mention.opener == "the":
        return Presence.HERE if acts or re.match(" of an? ", after) or _is_own_monster(mention) else Presence.PERHAPS
    # Terse notes drop the article and the verb: "Orc guard." or "Black pudding in the pit."
    is_note = not before.strip() or before.endswith(": ")
    is_whole = re.match(
        r"\s*(?:$|[.,;(+&]|(?:in|on|at|under|behind|with|and|inside|here|asleep)\b|\w+(?:ing\b|ed (?:on|in|to|up|at|round)\b))",
        after,
    )
    if (
        acts
        or (is_note and is_whole and sentence.paragraph.kind != "heading")
        or (stressed and is_form_of(verb, DEEDS))
    ):
        return Presence.HERE
    return Presence.PERHAPS if is_note or stressed else Presence.SPOKEN_OF


def _is_own_monster(mention: Mention) -> bool:
    """Whether it is a single creature that the book has made for itself, as "the Glass Queen" is."""
    return mention.in_book and mention.number == "1" and " " in mention.name


def _verb(after: str) -> str:
    """The verb that follows a name, if it is a known one."""
    found = re.match(
        rf"{_ASIDE}(?: that \w+ \w+| of the \w+)?(?:,| \()? ?(?:(?:\w+ly|is|are|will|be|now|also|still|always|who"
        r"|that) )*([a-z]+)",
        after,
    )
    return found[1] if found and is_form_of(found[1], VERBS) else ""


def _is_stressed(mention: Mention, sentence: KeySentence) -> bool:
    """A run of many words is stressed to be read aloud, and marks no name."""
    phrase = sentence.words[mention.start : mention.end]
    own = (run.strip(" .,:") for run in sentence.paragraph.stressed[:100] if len(run) < 50)
    return any(mention.kind[:-1] in run.lower() and (run in phrase or phrase in run) for run in own)


def _acts_alive(mention: Mention, sentence: KeySentence, before: str, after: str, following: str) -> bool:
    """Whether the sentence shows that a name which is in no list is a creature's."""
    if re.match(rf"[ :(\[]{{1,3}}{BLOCK}", after):
        return True
    verb, stressed = _verb(after), _is_stressed(mention, sentence)
    is_subject = not before.strip() or bool(re.search(r"\b(?:is|are) $", before))
    fights = is_subject and bool(re.match(_THEY_FIGHT, following))
    if mention.kind in MAY_WAKE:
        return bool(re.search(r"\b(?:animates?|attacks?|(?:comes?|springs?) to life)\b", after[:80]) or fights)
    if (is_form_of(verb, ACTS) and mention.opener != "bare") or fights or (stressed and sentence.stresses_monsters):
        return True
    if re.search(r"\b(?:(?:guarded|inhabited|occupied|haunted|defended) by|home to|lair of) $", before):
        return True
    if re.search(r"^(?:monster|creature|occupant|inhabitant|enem|foe|encounter)\w*[:.] (?:[^.]*, )?$", before):
        return True
    signs = [stressed, "d" in mention.number, names_doer(mention.kind), is_form_of(verb, DEEDS - POSTURES)]
    signs += [
        bool(re.search(r"\b(?:attacks?|armed with|wielding|hostile)\b", after[:80]) or before.endswith("attacked by "))
    ]
    return sum(signs) >= 2
