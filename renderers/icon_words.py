"""Which icon stands for a figure or a status, judged by the words that describe it.

Going by words gives a pack's creature or a freeform token an icon too. In each table, the first row to match wins.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from renderers.pictures.scene import Mark, Tone

FIGURES = (
    # What it is made of says more than what it was: a Zombie Troll is a zombie.
    ("ghost", "ghost wraith spectre specter banshee shade phantom wight apparition wraithform souldweller"),
    ("skull", "skeleton skeletal skull lich revenant bones"),
    ("emoticon_dead", "zombie zombified corpse ghoul thrall mummy"),
    ("bat", "vampire vampiric bat"),
    ("robot_angry", "construct golem robot automaton synthetic mech porter gremolean talonjack android"),
    ("emoticon_devil", "demon demonic devil imp fiend tormentor seraph"),
    ("emoticon_devil", "ambronnax grakyura half-breed kaylakid tiszirain toravor xantes"),
    ("treasure_chest", "treasure loot chest mimic hoard"),
    ("crown", "king queen prince princess lord regent tyrant ruler chieftain monarch matriarch emperor council"),
    ("wizard_hat", "wizard witch mage sorcerer sorceress warlock necromancer summoner shaman weaver druid"),
    ("magic_staff", "apprentice telekinetic mystic spellcaster"),
    ("horse_human", "cavalry horseman horsemen rider lancer dragoon hussar coachman"),
    ("horse_variant", "horse pony steed"),
    ("donkey", "mule donkey packdeer"),
    ("teddy_bear", "bear"),
    ("dog_side", "wolf wolves dog hound hyena fox gnoll"),
    ("cat", "cat leopard tiger lion panther sabretooth"),
    ("pig_variant", "boar pig hog"),
    ("rodent", "rat mouse wolverine vermin"),
    ("spider", "spider arachnid crawler"),
    ("bug", "beetle gnawgrub mite tick mosquito mosquitoes wasp insect chilopendra amplipede mantodeus clinger crab"),
    ("snake", "snake serpent worm wyrm dragon hydra basilisk anaconda leech leeches lizard crocodile gorgon orobos"),
    ("owl", "owl"),
    ("bird", "bird crow hellcrow raven eagle harpy harpies razorbeak mindshrike"),
    ("tortoise", "tortoise turtle toad frog"),
    ("shark", "shark fish octopike angler shockray"),
    ("elephant", "elephant mammut mammoth rhinoceros prontolis vaplorhine"),
    ("cow", "minotaur bull ox moose rangifer foulhorn goat ram"),
    ("fire", "fire flame flamethrower burning firekeeper starfire magmite coal candle cataclyst"),
    ("liquid_spot", "slime ooze bog bloodwave unshaped"),
    ("mushroom", "fungus mushroom"),
    ("pine_tree", "tree scarbark"),
    ("eye", "eye watcher orb"),
    ("arm_flex", "giant troll ogre gorilla ape brute monstrosity borock lithobolos"),
    ("weather_fog", "murk mist fog"),
    ("weather_hurricane", "portal convergence vortex gate spawn"),
    ("blur", "stray nullman nullmen lurker glass mirror shadow"),
    ("flash", "fracture"),
    ("drama_masks", "skinchanger vessel illusion illusionary"),
    ("candle", "cultist zealot prophet priest cleric wretch herald"),
    ("human_handsdown", "walker petrified"),
    ("link_variant", "binder snare"),
    ("tank", "tank armoured-vehicle"),
    ("truck", "vehicle truck lorry car jeep"),
    ("ammunition", "machine-gun smg mg rifle riflemen rifleman musket musketeer trooper"),
    ("bomb", "gun cannon artillery mortar bazooka ballista catapult grenadier"),
    ("pistol", "pistol gunslinger assault"),
    ("crosshairs", "sniper marksman crackshot crossbow crossbowman crossbowmen"),
    ("bow_arrow", "archer bow bowman bowmen ranger darter"),
    ("binoculars", "scout tracker guide trapper"),
    ("medical_bag", "medic doctor healer nurse"),
    ("flask", "apothecary potion herbalist alchemist merchant"),
    ("radio_handheld", "operator radio"),
    ("chevron_triple_up", "veteran sergeant captain officer leader"),
    ("hammer_wrench", "wright tinkerer engineer trap-expert"),
    ("key_variant", "key door lock"),
    ("domino_mask", "thief rogue robber scrounger bandit"),
    ("ninja", "assassin ninja"),
    ("music_note", "bard"),
    ("karate", "monk"),
    ("shield_cross", "templar paladin"),
    ("shield_sword", "knight warden man-at-arms guard"),
    ("axe_battle", "barbarian berserker savage axe dwarf orc hrut two-handed"),
    ("spear", "spear spearman spearmen pike pikemen javelin javelineer infantryman thrown"),
    ("axe", "thug goblin slayer"),
    ("mace", "mace club"),
    (
        "sword",
        "sword swordsman swordsmen swordmaster warrior fighter duellist mercenary freebooter crewman hand-weapon",
    ),
    ("knife_military", "dagger knife"),
    ("flag_variant", "objective flag banner target seal"),
    ("lighthouse_on", "beacon lure dazzler repellant"),
    ("briefcase", "asset"),
    ("help", "contact"),
    ("magnify", "point clue task check"),
    ("pentagram", "nexus rune sign"),
    # Kinds and traits, for whatever its name does not describe.
    ("skull", "undead"),
    ("ghost", "entity ethereal"),
    ("binoculars", "hunter"),
    ("paw", "animal beast creature monster devourer ravenous sloth monkey sailback stalker"),
    ("map_marker", "marker"),
    ("account_group", "unit"),
)
MISLEADING = (
    # Their names hold a word for something else.
    ("compass_rose", "treasure-hunter"),
    ("sword", "demon-hunter vampire-hunter monster-hunter trophy-hunter"),
    ("pentagram", "soul-binder"),
)
ANYBODY = "account"

STATUSES = (
    ("treasure_chest", Tone.PRIZE, "treasure carrying loot"),
    ("briefcase", Tone.PRIZE, "asset"),
    ("close_thick", Tone.HARM, "down dead dying"),
    ("sword", Tone.PLAIN, "in-combat engaged"),
    ("water", Tone.HARM, "wounded bleeding hurt injured hit"),
    ("bottle_tonic_skull", Tone.HARM, "poison poisoned"),
    ("fire", Tone.HARM, "burning fire raging"),
    ("flash", Tone.HARM, "stunned dazed dazzled shocked"),
    ("snowflake", Tone.HARM, "frozen"),
    ("exclamation_thick", Tone.HARM, "panicked terrified shaken unstable afraid"),
    ("heart_broken", Tone.HARM, "broken"),
    ("eye", Tone.HARM, "paranoid"),
    ("arrow_down_bold", Tone.HARM, "prone pinned"),
    ("link_variant", Tone.HARM, "snared held locked"),
    ("pulse", Tone.HARM, "strain"),
    ("target", Tone.PRIZE, "threshold"),
    ("star", Tone.PRIZE, "central"),
    ("ladder", Tone.PLAIN, "climbing"),
    ("eye_off", Tone.PLAIN, "hidden invisible invisibility fading"),
    ("crosshairs", Tone.PLAIN, "aim aiming watching overwatch"),
    ("reload", Tone.PLAIN, "unloaded fouled jammed"),
    ("sleep", Tone.PLAIN, "asleep sleeping"),
    ("lock", Tone.PLAIN, "closed"),
    ("magnify", Tone.PLAIN, "searched"),
    ("run", Tone.MAGIC, "hastened quickened fleet"),
    ("shield", Tone.MAGIC, "shield shielded"),
)
SPELL = "creation"
_ONLY_WHOLE = {"king", "mage", "lock", "gate", "tree", "mist", "wright", "unit", "sign", "tick", "lion", "held", "down"}
"""These often end words that have nothing to do with them."""


def figure_icon(clues: Iterable[str]) -> str:
    """The icon for the first of `clues` that suggests one."""
    return next(filter(None, map(_suggested, clues)), ANYBODY)


@lru_cache(maxsize=1024)
def status_mark(status: str, *, magic: bool = False) -> Mark:
    """A status's badge. One with no icon of its own shows its initial, or a sparkle if it is `magic`."""
    text = status.casefold()
    count = number[0] if (number := re.search(r"\b\d{1,2}\b", text)) else ""
    for icon, tone, words in STATUSES:
        if _pattern(words).search(text):
            return Mark(status, icon, tone, count)
    return Mark(status, SPELL, Tone.MAGIC) if magic else Mark(status, text=status[:1].upper())


@lru_cache(maxsize=1024)
def _suggested(clue: str) -> str | None:
    text = clue.casefold()
    return next((icon for icon, words in (*MISLEADING, *FIGURES) if _pattern(words).search(text)), None)


@cache
def _pattern(words: str) -> re.Pattern[str]:
    """Any of these words or its plural. A long one may end a longer word, as in Hellhound."""
    each = [
        (r"\b" if len(word) < 4 or word in _ONLY_WHOLE else "") + word.replace("-", "[- ]") for word in words.split()
    ]
    return re.compile(rf"(?:{'|'.join(each)})s?\b")
