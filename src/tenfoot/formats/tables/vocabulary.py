"""The English words by which a row's creatures are told from its things, and a name from what follows it.

No list can be whole, so a word that is in none of them proves nothing.
"""

import re
from typing import Literal

from tenfoot.model.stat_blocks.attacks import WEAPONS
from tenfoot.words import singular

Sort = Literal["creature", "scenery", "belonging", "unknown"]


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_CREATURES = _set(
    """
    aboleth abomination acolyte adept adventurer alligator angel animal ankheg ant ape apparition apprentice arachnid
    archer archmage assassin automaton azer baboon badger balor bandit banshee barbarian bard barghest basilisk bat bear
    beast bee beetle beggar behir beholder berserker bird bloodhound boar bodak bodyguard bogeyman boggart boss brigand
    brute buccaneer bugbear bulette bull bullywug burglar cambion camel cannibal captain captive cat catoblepas centaur
    centipede champion chicken chief chieftain child chimera chuul cleric cloaker cobra cockatrice cockroach commander
    commoner construct cougar cow coyote crab crawler crayfish creature cricket crocodile crow cub cube cultist cur
    cutthroat cyclops darkmantle deer demon derro dervish deserter devil devourer dinosaur djinn djinni dog dolphin
    donkey doppelganger dragon drake dretch drider drow druid dryad duergar dwarf dybbuk eagle eel efreet efreeti
    elemental elephant elf enchanter enchantress ent ettercap ettin explorer faerie fairy fanatic faun ferret fiend
    fighter figure fish flayer fly fox frog fungus gargoyle gecko genie ghast ghost ghoul giant gibberling githyanki
    gladiator gnoll gnome goat goblin golem goose gorgon gorilla grell gremlin grick griffon grimlock grub guard
    guardian gull hag halfling harpy hawk heretic hermit hero heron hippogriff hippopotamus hireling hobgoblin hog
    homunculus hornet horror horse hound hulk human hunter hydra hyena illithid illusionist imp insect jackal jaguar
    jelly kelpie kenku king knight kobold kraken lady lamia lamprey larva leader leech lemure leopard leprechaun
    leucrotta leviathan lich lieutenant lindworm lion lizard lobster locust looter lord lurker lycanthrope lynx mage
    maggot magic-user mammoth man man-at-arms manticore mantis marauder mastiff medusa mephit mercenary merchant mermaid
    merrow millipede mimic miner minion minotaur mold mole mongrel monk monkey monster mosquito moth mould mouse mule
    mummy mutant myconid naga naiad neanderthal necromancer newt nixie noble nomad nothic npc nun nymph octopus ogre oni
    ooze oracle orc ostrich otter otyugh outcast outlaw owl owlbear ox paladin panther parrot peasant pedlar pegasus
    peryton pet phantasm phantom piercer pig pilgrim piranha pirate pixie poacher poltergeist polyp pony porter priest
    priestess prisoner pudding puma python quasit queen rabbit raider rakshasa ranger rat rattlesnake raven reaver
    redcap remorhaz revenant rhinoceros rider roach robber roc rogue roper ruffian sahuagin salamander satyr scarab
    scavenger scorpion scout seer sentry sergeant serpent servant shade shaman shambler shark sheep shoggoth shrew
    shrieker siren skeleton slave slaver slime slug smuggler snail snake soldier sorcerer sorceress spawn specter
    spectre sphinx spider spirit sprite squid squirrel stag stalker starfish stirge stranger succubus swan swine
    tarantula tengu termite thief thoul thrall thug tick tiger titan toad trader traveler traveller treant triton
    troglodyte troll tuatara turtle undead unicorn urchin vampire vermin veteran villager viper vrock vulture warg
    warlock warlord warrior wasp weasel weaver wendigo whale wight wisp witch wizard wolf wolverine woman woodlouse worg
    worm wraith wyrm wyvern xorn yeti zealot zombie
    """
)
COMPANIES = _set("band caravan colony flock gang group herd horde mob pack patrol procession squad swarm troop warband")
_COMPOUND = re.compile(r"were\w{3,}|\w{3,}(?:(?<!talis)man|folk|wolf|hound|worm|fish|beast|spawn)")
_SCENERY = _set(
    """
    air alarm altar avalanche barricade bell blizzard blood bloodstain breeze bridge campfire campsite carcass carving
    cave-in ceiling chanting chasm chill clang collapse corpse crack crash cry damage darkness dart deadfall debris
    door downpour draft draught drip dripping dropping drum drumming dust earthquake echo explosion fissure flood floor
    fog footprint footstep fume gas glow gong graffiti groan ground gust hail heat hole howl howling inscription lair
    laughter light lightning mark message moan mud music nest noise odor odour omen passage pit pool portcullis puddle
    quake rain remain rock rockfall roof rubbish rubble rumble rumbling sand scent scratching scream shout shrine sign
    silence sinkhole smell smoke snow sound spoor stair stalactite steam stench stink storm temperature thunder torch
    trace track trail trap treasure tremor tripwire tunnel voice wall warning water weather web whisper wind
    """
)
_BELONGINGS = WEAPONS | _set(
    """
    amulet armor armour backpack bag banner barrel basket boat body bone book boot bottle box bucket cage candle cart
    chain chest cloak coin copper cp crate crown cup day ep flask food foot ft gem gold gp head helmet hoard hour hp
    idol jewel key ladder lamp lantern letter loot map meat minute mirror necklace net oil piece pole potion pouch pp
    purse raft ration ring robe rope round sack scroll shield shovel silver skin skull sp spell spike statue stone tool
    trinket turn wagon wand weapon wound xp
    """
)
COME_ALIVE = _set("animate animated awakened dancing flying living possessed sentient talking undead walking")
_LIFELESS = _set("butchered carved dead mummified painted roast roasted slain stuffed toy")

DEEDS = _set(
    """
    ambush appear approach argue arrive ask attack await bar beg bicker block brawl bring burst camp carry chant charge
    chase chew circle climb cling come cook cower crawl creep cross crouch dance dart demand devour dig doze drag drink
    drop eat emerge enter escort examine feast feed fight flee flit float flutter fly follow forage gamble gather gnaw
    graze guard hang haul haunt head hide hold hover howl hunt lead leap lie limp loiter look loot lumber lurch lurk
    make march mutter nest offer pass patrol perch pick play pour pray prowl quarrel rest return ride rise roam roost
    run rush scavenge scurry scuttle search seek set shamble shuffle sing sit skulk sleep slither sneak sniff snore
    spring squabble stagger stalk stand step stumble swarm swim swoop take try waddle wait walk wander want watch wear
    weep whisper work
    """
)
"""What creatures do."""
POSTURES = _set("bar block drop float fly hang hold lead lie rest sit stand")
"""Those of the deeds that things do too."""
MISHAPS = _set(
    """
    begin blow break buckle burn cave clang close collapse crack crash creak crumble darken die dim drift drip echo
    erupt explode extinguish fade fall fill flare flicker flood give glow go groan grow gutter happen hiss open rattle
    ring roll rumble seep shake shift shudder slam smell snap snuff sound spill spoil sputter start stop sweep toll
    tremble tumble turn vanish waft
    """
)
"""What things do."""
STATES = _set("afraid alert alone angry asleep awake busy drunk friendly hostile hungry lost nearby unaware wary")
ARTICLES = _set("a an the")
PREPOSITIONS = _set(
    """
    about above across after against along among around at atop before behind below beneath beside between by down for
    from in inside into near off on onto out outside over past through to toward towards under up upon with without
    """
)


def sort_of(name: str) -> Sort:
    """What a name stands for, going by its chief word: the last, or the last before "of"."""
    words = name.lower().partition(" of ")[0].split()
    if not words:
        return "unknown"
    if not COME_ALIVE.isdisjoint(words):
        return "creature"
    if is_creature(words[-1]):
        return "creature" if _LIFELESS.isdisjoint(words) else "scenery"
    chief = singular(words[-1])
    return "scenery" if chief in _SCENERY else "belonging" if chief in _BELONGINGS else "unknown"


def is_creature(word: str) -> bool:
    one = singular(word.lower())
    return (
        one in _CREATURES or one in COMPANIES or one.rpartition("-")[2] in _CREATURES or bool(_COMPOUND.fullmatch(one))
    )


def is_verb(word: str, verbs: frozenset[str] = DEEDS | MISHAPS) -> bool:
    """Whether it is one of these verbs, as they are listed or with an s. A word with a capital is part of a name."""
    return word.islower() and not verbs.isdisjoint((word, singular(word), re.sub("(?<=o)es$", "", word)))
