"""Judges from its sentence whether a creature is in the room. A book brings one in with a number, or with "a"."""

import re

from tenfoot.formats.adventures.contents.absence import absence_by_verb, absence_of
from tenfoot.formats.adventures.contents.mentions import Mention
from tenfoot.formats.adventures.contents.near_words import ASIDE, NearWords, Presence, words_near
from tenfoot.formats.adventures.contents.sentences import BLOCK, LENT_FIGURES, KeySentence
from tenfoot.formats.adventures.contents.vocabulary import (
    ACTS,
    ADVENTURERS,
    ALSO_THINGS,
    HARMLESS,
    MAY_WAKE,
    ROLES,
    VERMIN,
    is_form_of,
    names_doer,
)
from tenfoot.formats.tables.vocabulary import COME_ALIVE, DEEDS, POSTURES, STATES

# What may stand before a creature.
_HEDGES = (
    r"(?:(?:also|always|usually|currently|now|still|actually|really|in fact|about|at least|up to|only|just) ){0,2}"
)
_OPENS_CLAUSE = rf"(?:^|[,;:(—–+&|]|\s-|\b(?:and|but|where|while|plus|then|now|here|inside|within)) ?{_HEDGES}$"
_IS_OR_HOLDS = (
    r"\b(?:is|are|be|'s|contain(?:s|ing)?|hold(?:s|ing)?|hous(?:es?|ing)|hides?|conceals?|shelters?|harbou?rs?|hosts?"
    r"|releases?|awakens?|wakes?|disturbs?|reveals?|summons?|animates? as|rises? as|finds?|meets?|encounters?|sees?"
    r"|(?:stand|sit|lie|lurk|wait|live|dwell|sleep|hang|crouch|rest|float|swim|perch|squat|lair|nest|come|crawl)s?"
    r"|(?:guard|inhabit|occupi|haunt|infest|defend|mann|tend|attend|watch|protect|attack|ambush|accompani|flank|l|us"
    r"|surround|groom|serv|staff|claim|overrun|taken over|command|rul|work|operat|greet|escort)(?:ed)? by"
    r"|(?:infested|crawling|swarming|teeming|filled|alive) with|full of|home (?:to|of)"
    rf"|(?:lair|den|haunt|nest|quarters|pen|kennel|roost|abode|barracks|stable)s? (?:of|for)) {_HEDGES}$"
)
_JOINS = (
    rf"(?:[ ,:.()\[\]+&{BLOCK}]|\b(?:and|or|with|w/|plus|along|together|as well as|led by|riding"
    r"|mounted on|of [A-Z]\w++)(?!\w))*"
)
_WITH = r"\b(?:with|w/|alongside|beside|over) $"
_ONLY_REFERS = (
    r"\b(?:about|against|as|at|by|for|from|in|on|than|to|versus|vs\.?|with|without"
    r"|(?:need|take|require|want|seek|kill|slay|fit|become|worship|suggest|await|expect|imitate|mimic)s?"
    r"|\w+ed|(?!including|hiding|freeing|releasing)\w+ing|drawn|(?:can|could|may|might|to) \w+) $"
)
_DONE_BY = (
    r"(?:\b(?:is|are|be|being|you)|,) (?!built|made|left|dug|written|drawn|carved|painted|killed|slain|topped|owned)"
    r"\w+(?: up| upon| on| off| over)? by $"
)
_PLACES = r"(?:room|chamber|cave|cavern|cell|hall|hut|home|domain|residence|workshop|hideout|crypt|corridor|pit|den)s?"
_ROOM_OF = rf"\b{_PLACES} of $"
_ROOM_WITH = rf"^(?:[\w'’,-]+ ){{0,4}}{_PLACES},? with $"
_AFTER_A_CONDITION = r"^(?:if|unless|should|when|once)\b[^,]*, (?:then )?$"
_BESIDE = r"\b(?:before|behind|among|around|near|beneath|between|past) $"
_LIVES_HERE = (
    r"\b(?:(?:guarded|inhabited|occupied|haunted|defended|attended|attacked) by|home to|lair of) $"
    r"|^(?:monster|creature|occupant|inhabitant|enem|foe|encounter)\w*[:.] (?:[^.]*, )?$"
)

# What may stand after one.
_IS_HERE = (
    rf"{ASIDE} (?:(?:is|are|will be) (?:\w+ ){{0,2}}?(?:here|home|asleep|present|inside|within|\w{{3,}}ing|chained"
    r"|seated|posted|stationed|hidden|trapped|bound|imprisoned|housed|quartered|kept|coiled|curled|perched)"
    r"|(?:\w+ ){0,3}here|(?:has|have) (?:\w+ ){0,3}(?:lair|home|nest|den|residence))\b"
)
_STAYS_ON = (
    rf"{ASIDE},? (?:(?:which|who|that) )?(?:(?:is|are|now|still) )*(?:kept|chained|caged|trapped|imprisoned|bound"
    r"|hiding|hidden|sleeping|lurking|asleep|(?:live|lurk|lair|dwell|hide|sleep|wait|nest|roost|guard|haunt)s?|still)\b"
)
_ENDS_A_NOTE = (
    r"\s*(?:$|[.,;!(+&]|(?:in|on|at|under|behind|with|and|inside|here|asleep)\b"
    r"|\w+(?:ing|ed (?:on|in|to|up|at|round))\b)"
)
_THEY = r"(?:they|it) (?:will |is |are )?([a-z]+)"
_ALIVE = STATES | {"animate", "hate", "want"}

_FULL_NAME = r"green slime|(?:yellow|brown|russet) mou?ld|violet fungus|\w (?:ooze|pudding|jelly|horror)|gelatinous"
_MONSTROUS = COME_ALIVE | {"giant", "dire", "skeletal", "spectral", "zombie", "killer", "war"}
_DWELLS = frozenset(f"{verb}{s}" for verb in ("live", "lurk", "dwell", "sleep", "crouch", "prowl") for s in ("", "s"))
_STAYS = frozenset({"sit", "stand", "lie", "wait", "rest", "hide", "hang", "cling", "work", "squat", "kneel", "coil"})


def presences(sentence: KeySentence, mentions: list[Mention], following: str) -> list[tuple[Mention, Presence]]:
    """Those of the mentions that name creatures. `following` is the next sentence."""
    judged: list[tuple[Mention, Presence]] = []
    for mention in mentions:
        near = words_near(mention, sentence, following)
        if not (mention.known or _acts_alive(near, is_alone=not any(one.known for one in mentions))):
            continue
        last, as_last = judged[-1] if judged else (None, Presence.SPOKEN_OF)
        gap = sentence.words[last.end : mention.start] if last else ";"
        if (presence := absence_by_verb(near)) is not None:
            if last and gap in (" and ", " or "):  # "An orc and a goblin lie dead."
                judged[-1] = last, presence
        elif (presence := absence_of(near)) is None:
            presence = _by_place(near, after_another=as_last == Presence.HERE)
            if last and _is_joined(gap, near):
                # "The priest and 3 acolytes" are both here, though "the priest" alone would not show it.
                if as_last == Presence.PERHAPS and last.opener != "count" and presence == Presence.HERE:
                    judged[-1] = last, presence
                presence = min(as_last, Presence.PERHAPS) if re.search(r"\bor\b", gap) else judged[-1][1]
            presence = min(presence, _most_for_its_kind(near))
        judged.append((mention, presence))
    return judged


def _is_joined(gap: str, near: NearWords) -> bool:
    """Whether it is the next of a list, and does not start a clause of its own."""
    return len(gap) < 500 and bool(re.fullmatch(_JOINS, gap)) and not (gap.endswith(", and ") and near.verb)


def _by_place(near: NearWords, *, after_another: bool) -> Presence:
    mention, before = near.mention, near.before
    if re.search(_FULL_NAME, mention.name) and re.search(r"(?:^|\b(?:with|in|of) |[,:;] )$", before):
        return Presence.HERE
    if mention.is_new:
        return _of_newcomer(near, after_another=after_another)
    if _is_held(near):
        if mention.opener == "bare" or near.stressed or mention.leader:
            return Presence.HERE
        return Presence.LIKELY if mention.number == "1" else Presence.PERHAPS
    if not re.search(_OPENS_CLAUSE, before[-40:]):
        if near.stressed and near.sentence.stresses_monsters and mention.number == "1":
            return Presence.LIKELY
        return Presence.PERHAPS if near.stressed else Presence.SPOKEN_OF
    if mention.opener == "the":
        if not mention.number and re.match(_AFTER_A_CONDITION, before):  # They may be anywhere.
            return Presence.PERHAPS
        # "The ghost of a monk" is new for all its "the", and so is one that the book has made, like the Glass Queen.
        is_new = re.match(" of an? ", near.after) or (mention.in_book and mention.number == "1" and " " in mention.name)
        if is_new or mention.leader or _acts_here(near):
            return Presence.HERE
        return Presence.LIKELY if mention.known and mention.number == "1" and near.is_subject else Presence.PERHAPS
    # Terse notes drop the article and the verb: "Orc guard." or "Black pudding in the pit."
    comes_first = not before.strip() or before.endswith(": ")
    is_note = comes_first and re.match(_ENDS_A_NOTE, near.after) and near.sentence.paragraph.kind != "heading"
    if is_note or mention.leader or _acts_here(near) or (near.stressed and is_form_of(near.verb, DEEDS)):
        return Presence.HERE
    return Presence.PERHAPS if comes_first or near.stressed else Presence.SPOKEN_OF


def _of_newcomer(near: NearWords, *, after_another: bool) -> Presence:
    before = near.before
    if re.search(_OPENS_CLAUSE, before[-40:]) or _is_held(near):
        return Presence.HERE
    if re.match(_STAYS_ON, near.after):
        return Presence.HERE
    if before.endswith(" of ") and not (near.stressed and near.sentence.stresses_monsters):
        return Presence.LIKELY if re.search(_ROOM_OF, before) else Presence.SPOKEN_OF
    is_counted = near.mention.opener == "count"
    # A phrase of place may open the sentence with no comma, as in "Behind the door two ghouls wait".
    has_verb = near.verb and not (near.verb.endswith("ing") and near.after.startswith(f" {near.verb}"))
    is_subject = has_verb and not re.search(r"\b(?:by|to|for|from|with) $", before)
    is_placed = is_counted and (near.mention.in_book or re.search(_BESIDE, before))
    is_placed = is_placed or re.match(_ROOM_WITH, before)
    if is_subject or is_placed or near.stressed or (after_another and (is_counted or re.search(_WITH, before))):
        return Presence.HERE
    if re.search(_ONLY_REFERS, before) and not re.search(_DONE_BY, before):
        return Presence.PERHAPS if is_counted else Presence.SPOKEN_OF
    # What is done to it is done here, as in "rubbing it frees a djinni".
    return Presence.LIKELY


def _most_for_its_kind(near: NearWords) -> Presence:
    """Slime, sheep and the classes of the party's own characters are seldom monsters, so they need more to show it."""
    mention = near.mention
    is_marked = mention.in_book or mention.leader or (near.stressed and mention.is_new)
    is_marked = is_marked or not _MONSTROUS.isdisjoint(mention.name.split())
    if is_marked or re.search(_FULL_NAME, mention.name):
        return Presence.HERE
    if "harmless" in near.phrase or (mention.name in VERMIN and not mention.number and not near.stressed):
        return Presence.PERHAPS
    if mention.kind in ALSO_THINGS and mention.opener != "count":
        verb_before = "".join(near.before.split()[-1:])
        return Presence.HERE if any(is_form_of(verb, ACTS) for verb in (near.verb, verb_before)) else Presence.SPOKEN_OF
    if mention.name in ADVENTURERS and mention.opener == "a" and not (_acts_here(near) or _is_held(near)):
        has_verb = near.after[1:2].isalpha() and not near.after.startswith(" and ")
        return Presence.SPOKEN_OF if has_verb else Presence.PERHAPS
    if mention.name in ROLES and re.search(r"\b(?:one|each|of them|he|she|it|who) is $", near.before):
        return Presence.SPOKEN_OF
    return Presence.PERHAPS if mention.kind in HARMLESS else Presence.HERE


def _is_held(near: NearWords) -> bool:
    """Whether it follows words such as "there are", "the room holds" or "guarded by"."""
    return bool(re.search(_IS_OR_HOLDS, near.before[-60:]))


def _acts_here(near: NearWords) -> bool:
    return is_form_of(near.verb, ACTS) or is_form_of(near.verb, _STAYS) or bool(re.match(_IS_HERE, near.after))


def _acts_alive(near: NearWords, *, is_alone: bool) -> bool:
    """Whether a name that is in no list is shown to be a creature's. `is_alone`: its sentence names no other."""
    mention, before, after = near.mention, near.before, near.after[:80]
    if re.match(rf"[ :(\[]{{1,3}}{BLOCK}|{LENT_FIGURES}", after):
        return True
    is_subject = not before.strip() or before.endswith((" is ", " are "))
    they = re.match(_THEY, near.following)
    if is_subject and is_alone and they and (is_form_of(they[1], ACTS) or they[1].removesuffix("s") in _ALIVE):
        return True
    if mention.kind in MAY_WAKE:
        return bool(re.search(r"\b(?:animates?|attacks?|(?:comes?|springs?) to life)\b", after))
    verb_before = "".join(before.split()[-1:])
    if verb_before in _DWELLS:  # As in "up the chimney lives a bogle".
        return True
    is_announced = re.search(_LIVES_HERE, before or f"{near.sentence.under.lower()}: ")
    if is_announced or (is_form_of(near.verb, ACTS) and mention.opener != "bare"):
        return True
    signs = (
        near.stressed,
        near.stressed and near.sentence.stresses_monsters,
        "d" in mention.number,
        names_doer(mention.kind),
        is_form_of(near.verb, DEEDS - POSTURES) or "".join(re.findall(r"\w+", after)[:1]) in STATES,
        bool(re.search(r"\b(?:attacks?|armed with|wielding|hostile)\b", after)),
    )
    return sum(signs) >= 2
