"""The English words by which an entry's creatures are told from its furniture, beyond those that tables need.

No list can be whole, so a word that is in none of them proves nothing.
"""

import re
from functools import lru_cache

from tenfoot.formats.tables.vocabulary import (
    COME_ALIVE,
    COMPANIES,
    DEEDS,
    MISHAPS,
    PREPOSITIONS,
    is_creature,
    is_verb,
    sort_of,
)
from tenfoot.words import singular


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


GRAMMAR = PREPOSITIONS | _set(
    """
    a actually again all almost alone already also although always amid amidst amongst an and another any anybody anyone
    anything are aren't as away be because been beyond both but called can can't cannot could currently did do does
    doesn't don't during each either else even ever every everyone everything except few had has have he her here him
    his how however i if is isn't it its itself just least like many may me might more most much must my named nearby
    neither never no nobody none nor not nothing now of often once only or other others our per perhaps plus several she
    should since so some someone something sometimes still such than that the their them themselves then there these
    they this those though throughout too twice underneath unless until us usually versus very via vs w was we were what
    when where whether which while who whoever whom whose why will within would x yet you your
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
    nineteen twenty thirty forty fifty sixty seventy eighty ninety dozen hundred thousand half
    """
)
"""The words that are never part of a name."""
CONTAINERS = _set(
    """
    amphora backpack bag barrel basket box cabinet cache cask casket chest coffer coffin crate cupboard desk drawer
    footlocker jar lockbox locker pack pot pouch purse sack saddlebag safe sarcophagus satchel strongbox trunk urn
    """
)
VALUABLES = _set(
    """
    agate amber amethyst amulet anklet armband bead bell belt bottle bowl bracelet bracer brazier brooch buckle
    candelabra candlestick carpet censer chalice circlet cloak collar comb crown crystal cup dagger decanter diadem
    diamond dish earring emerald ewer figurine flagon flask fur garnet gem gemstone goblet harp helm horn idol ingot
    jewel jewellery jewelry locket mask medallion mirror necklace nugget onyx opal orb ornament painting pearl pelt
    pendant pin plate platter ring robe rod ruby rug sapphire scepter sceptre scroll shroud statuette symbol tapestry
    throne tiara tome topaz torc turquoise tusk vase
    """
)
_FIXTURES = _set(
    """
    ability action alcove anvil arch archway area armory armoury ash attack attempt axle balcony bar barrack bath beam
    bed bedroll bedroom bench blanket block bolt bonus bookcase bookshelf boulder brazier breath brick bunk burrow bust
    camp canal cap carcass case cauldron cave cavern cell cellar chain chair chamber chance chandelier channel chapel
    character charge check chimney chute circle cistern city cloth clothes clothing cloud coat cobweb column compartment
    corner corridor cot couch country court crevice crypt current curse curtain cushion dais den depth device diagram
    dish ditch doorway drain drape drawing dress dung dungeon effigy egg encounter end entrance exit eye face fang
    feather feature fence fire fireplace flagstone flame flesh font forge form fortress fountain frame fresco furnace
    furniture gallery game gap garden gate glove glyph grate grating grave groove guardroom gust hall hallway hammock
    hand handle handling hat hatch heap hearth hide hinge home hood hook house hut illusion image inch item jet kennel
    keyhole kind kitchen lake landing language ledge level lever library lid line lock log machine mallet mattress
    mechanism member mile minute mosaic moss motif mound mouth mural mushroom name needle niche number object opening
    oven page pair pallet panel paper parchment part party passageway path pc pedestal peg pen penalty pew picture pile
    pillar pillow pipe place plan plank plant plaque platform player plinth point pond portal portrait post print puzzle
    quarter rack rag rail ramp ray reason relief rest result riddle river road roll room root row rune save scale sconce
    seat section set shaft shape shelf shelves shoe shower side silk size slab slit slot sock space spot spring stack
    stain staircase stairway stalagmite stall step stool store storeroom stove straw stream success supply table tank
    target temple tent territory thing throne throw tile time tomb tongue tooth tower town toy trapdoor tree trophy
    trough tub type uniform vat vault venom vent vial victim view village vine volley ward wardrobe warren waterfall way
    week weight well wheel winch window wine wing wire word workbench workshop year
    """
)
_KINDS_OF_COMPANY = _set("clan cluster clutch coven crew cult family host nest party pride school sect tribe trio")
GATHERINGS = COMPANIES | _KINDS_OF_COMPANY | _set("number handful knot cloud pod couple pair brace")
"""What may stand before "of" and a creature, and leave it the subject."""
HARMLESS = _set("bird chicken cow deer donkey goat goose gull horse moth mouse mule pony rabbit sheep squirrel swan")
"""The animals that are more often scenery than monsters."""
VERMIN = _set("ant bat beetle centipede cockroach crow frog grub lizard maggot rat slug snail spider worm")
"""The animals that are scenery unless they are counted, or said to be large."""
MAY_WAKE = _set("armor armour corpse dummy mannequin puppet rug scarecrow skull statue sword tree vine")
"""The things that are monsters if they are said to be animated, or to attack."""
_MORE_CREATURES = _set(
    """
    aarakocra alien allip amoeba android anemone archon asp automata bison bloodsucker bogle brownie buzzard caecilia
    changeling cheetah clam conjurer couatl cyborg dao deva direwolf dragonborn dragonfly draugr dullahan earwig eidolon
    elk empusa falcon firefly flameskull flumph gargantua gharial githzerai glabrezu griffin gryphon hatchling hezrou
    hippo hobbit ifrit incubus jackalwere jellyfish jinn kappa kirin kuo-toa lammasu locathah louse magmin marid
    marilith mastodon modron mohrg moose morlock nereid ogress orog pteranodon pterodactyl quaggoth quickling raptor
    rhagodessa rhino robot rodent selkie silverfish skink slaad sloth spiderling spriggan strangler svirfneblin sylph
    tadpole tarrasque tiefling tortoise triceratops trog tyrannosaurus undine valkyrie vargouille wyrmling yuan-ti zombi
    """
)
"""Those that tables seldom need."""
_ENDS_AS_A_CREATURE = re.compile(
    r"\w{3,}(?:bear|beetle|crab|crawler|demon|drake|eater|fiend|frog|ghoul|goblin|golem|hog|lizard|maw|moth|saur|saurus"
    r"|slug|snake|spider|stalker|toad|troll|wasp|wight|wraith|wyrm)"
)
VAGUE_KINDS = _set("animal beast being creature figure humanoid inhabitant member monster npc occupant undead vermin")
ROLES = _set(
    """
    abbess abbot adventurer alchemist apothecary artisan assistant attendant baron baroness bishop blacksmith bodyguard
    boss brewer brute butcher butler captain captive caretaker chamberlain champion chef chief chieftain child clerk
    commander cook courtier cub curator disciple doorman duchess duke elder emperor envoy executioner farmer female
    ferryman fisher follower foreman friar gaoler gardener gatekeeper gravedigger guard guardian helper henchman herald
    human initiate innkeeper jailer keeper king laborer labourer lady leader librarian lieutenant lookout lord maid male
    man master matriarch matron messenger minion novice officer overseer patriarch pet physician prince princess
    prisoner prophet queen recruit refugee retainer sage sailor scholar scribe sentinel sentry sergeant servant shepherd
    slave smith soldier spy squire steward stranger surgeon survivor swordsman templar torturer warden warrior watchman
    whelp woman worker worshiper worshipper
    """
)
"""What a creature of any kind may be called, so that it may be one that has been named already."""
ADVENTURERS = _set(
    """
    adventurer barbarian bard cleric druid dwarf elf explorer fighter gnome halfling hero hireling human mage magic-user
    man monk paladin ranger rogue stranger thief traveler traveller warrior wizard
    """
)
"""What the party's own characters may be called."""
ALSO_THINGS = _set(
    """
    cube fish fly fungus horror insect jelly mold mould ooze pudding shade shadow slime spirit tick
    """
)
"""What may be only scenery, unless it acts or has a monster's full name."""
ACTS = _set(
    """
    ambush argue attack await babble bask bathe beg bellow bicker brawl breed bully burrow cackle chant chase chatter
    chew chitter chuckle clamber converse cower crawl creep crouch dance demand devour dice dig doze drink drool dwell
    eat feast feed fight flee flit forage gamble giggle gnaw gossip graze growl grumble guard haunt hibernate hiss
    hunker hunt inhabit lair laugh leap lick live loiter lounge lurk meditate mumble mutter nap nest patrol peck perch
    play plead pounce pray prey prowl quarrel reside roam roost scavenge scream scurry scuttle shamble shout sing
    skitter skulk sleep slither slumber snarl sneak sniff snore sob spar squabble squeak stalk swim swoop talk taunt
    tend toil wail wallow wander watch weep whimper worship yell
    """
)
"""What only creatures do."""
_OTHER_VERBS = _set(
    """
    animate assemble attend bark bear become brew bunk call carve challenge coil conceal contain cover curl dangle
    defend drive examine fire flank flap glide grab greet harbor harbour hate house huddle ignore include inspect keep
    kick kneel know lean leave line lounge love manifest mend mill mourn move need observe occupy ooze oversee own pace
    peer polish practice practise prepare protect pull push reach read recline release remain repair reveal root rule
    rummage say scrub see serve share sharpen shelter shoot sift speak spin sprawl squat stare stay stir strike study
    surround swing teach tear throw torture train use wake weave wield write writhe
    """
)
VERBS = DEEDS | MISHAPS | ACTS | _OTHER_VERBS
PASSING_LOOKS = _set(
    """
    additional adult aged ancient angry asleep big bored bound burly captive common drunk drunken elderly enormous evil
    extra fat fearsome feral ferocious fierce filthy foul friendly further gaunt grim grumpy half-dead harmless hidden
    hideous horrible hostile huge hungry identical immense large lazy little live lone lonely loyal mad massive nasty
    nervous normal off-duty old ordinary pet plump rabid ravenous regular savage scrawny shrewd silent single sleepy sly
    small solitary starving strong surly sweaty tall terrible thin tiny tough ugly vicious wary wily
    """
)
"""What describes a creature, and is no part of its name."""
LIFELESS = _set(
    """
    butchered carved charred cooked crumbling dead decapitated desiccated dismembered dried embroidered engraved fake
    fossilised fossilized illusory impaled lifeless murdered painted petrified pickled preserved rampant roast roasted
    roasting salted sculpted severed skinned slain slaughtered smoked stuffed stylised stylized taxidermied toy
    """
)
MATERIALS = _set(
    """
    alabaster basalt brass bronze clay copper crystal glass gold golden granite iron ivory jade lead marble obsidian
    paper plaster porcelain silver stone straw tin wax wooden
    """
)
_DOER = re.compile(r"\w{3,}(?:ist|mancer|ling|kin|oid|ian|smith|[^aeiou]er|[st]or|ess|ant|ite|taur|saur)")


@lru_cache(maxsize=8192)
def is_thing(word: str) -> bool:
    one = singular(word.lower())
    listed = one in _FIXTURES or one in CONTAINERS or one in VALUABLES or word.lower() in _FIXTURES
    return listed or sort_of(word) in ("scenery", "belonging")


@lru_cache(maxsize=8192)
def names_creature(word: str) -> bool:
    one = singular(word.lower())
    if one in GATHERINGS or word.lower().startswith("non-"):
        return one == "swarm"
    is_listed = one in ROLES or one in VAGUE_KINDS or one in ALSO_THINGS or one in _MORE_CREATURES
    return is_listed or is_creature(word) or bool(_ENDS_AS_A_CREATURE.fullmatch(one))


def is_vague(name: str) -> bool:
    """Whether it could be any kind of creature, as a "tall figure" could and a "rust monster" could not."""
    *first, last = name.lower().split() or [""]
    return singular(last) in VAGUE_KINDS and not (first and last in ("monster", "beast") and first[0] not in COME_ALIVE)


@lru_cache(maxsize=8192)
def kind_of(word: str) -> str:
    return singular(word.lower())


def names_doer(word: str) -> bool:
    """Whether it ends as trades and peoples do, like "alchemist" and "mudling"."""
    return not is_thing(word) and bool(_DOER.fullmatch(singular(word.lower())))


@lru_cache(maxsize=8192)
def is_form_of(word: str, verbs: frozenset[str]) -> bool:
    """Whether it is one of these verbs, as it is listed, with an s, or with "ing"."""
    if not word.endswith("ing") or word in verbs:
        return is_verb(word, verbs) or word.removesuffix("s") in verbs
    stem = word.removesuffix("ing")
    return not verbs.isdisjoint((stem, f"{stem}e", stem[:-1], stem.replace("y", "ie")))
