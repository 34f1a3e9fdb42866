"""Says whether a thing that a trap is set on is in plain view. In any doubt it is not, so that no secret is shown."""

import re
from collections.abc import Sequence

from tenfoot.formats.adventures.contents.sentences import KeySentence
from tenfoot.formats.adventures.contents.vocabulary import kind_of

_LARGE = frozenset((
    "altar", "anvil", "barrel", "bed", "brazier", "cabinet", "candelabra", "carpet", "cask", "cauldron", "chair",
    "chandelier", "chest", "coffin", "crate", "cupboard", "curtain", "desk", "gong", "painting", "portrait", "rug",
    "sarcophagus", "statue", "table", "tapestry", "throne", "trunk", "wardrobe",
))  # fmt: skip
_HIDES = (
    r"(?i)\b(?:hid(?:e|es|den|ing)|conceal\w*|secret\w*|buried|invisible|disguised|illus\w+|false|stashed|search\w*"
    r"|finds?|found|reveal\w*|dig\w*|submerged|sunken|underwater|bottom|covered|loose|compartment)\b"
)
_COVERS = r"(?i)\b(?:under(?:neath)?|beneath|below|behind|beyond|inside|within)\b"
_HOLDS = r"(?i)(?<!room )(?<!chamber )(?<!hall )\b(?:contain|hold)\w*|\bin (?:it|them|one)\b"
_IS_PUT_IN = r"(?i)[^.;]{0,30}?\bin (?!the (?:\w+ )?(?:corner|middle|cent(?:re|er)|room)|its|their|plain|[0-9])"


def is_in_view(name: str, sentences: Sequence[KeySentence], at: int) -> bool:
    """Whether it is too large to miss, and nothing so far in its entry, or just after, speaks of hiding."""
    kind, words = kind_of(name.rstrip("0123456789 ").rpartition(" ")[2]), sentences[at].words
    if kind not in _LARGE:
        return False
    goes_on = [one for one in sentences[at + 1 : at + 2] if re.match(r"(?:It|They|This|These|Both|Each)\b", one.words)]
    if any(re.search(_HIDES, one.words) for one in (*sentences[: at + 1], *goes_on)):
        return False
    for one in sentences[: at + 1]:
        if named := re.search(rf"(?i)\b{kind[:-1]}", one.words):
            words = one.words
            before, after = words[: named.start()], words[named.end() :]
            return not (re.search(_COVERS, words) or re.search(_HOLDS, before) or re.match(_IS_PUT_IN, after))
    return False
