"""What people call each game, besides its rule set's name. Foundry's ids for the systems are among them."""

import re
import unicodedata

NICKNAMES = {
    "harnmaster": "harn, hm, hm3, HarnMaster 3",
    "dnd5e": "5e, 5.5, 5.5e, 5e 2024, dnd, dnd5, dnd 5.5, dnd 5.5e, dnd 2024, dnd 2014, dnd 5e 2024, sw5e, a5e",
    "pf2e": "pf2, pathfinder, Pathfinder 2, Pathfinder 2e, sf2, sf2e, Starfinder 2, Starfinder 2e",
    "d20": "3.5, 3.5e, dnd 3.5, dnd 3.5e, d35e, pf1, pf1e, Pathfinder 1, Pathfinder 1e",
    "d20-modern": "modern",
    "chaos-fantasy": "chaos",
    "parachuting": "parachute",
    "cyberpunk-red": "cyberpunk, cpr, cyberpunk-red-core",
    "call-of-cthulhu": "coc, coc7, coc 7e, cthulhu, Call of Cthulhu 7e",
    "wfrp": "wfrp4, wfrp4e, warhammer, Warhammer Fantasy, Warhammer Fantasy Roleplay, Warhammer Fantasy Roleplay 4e",
    "starfinder": "sf1, sf1e, sfrpg, Starfinder 1e",
    "dark-eye": "The Dark Eye, The Dark Eye 5e, tde, dsa, dsa5, Das Schwarze Auge",
    "gurps": "gurps 4, gurps 4e",
    "tormenta20": "tormenta, t20",
    "ose": "Old-School Essentials",
    "dragonbane": "Drakar och Demoner",
    "tales-of-the-valiant": "tov, Black Flag",
    "d100-locations": "mythras, Mythras Imperative",
    "custom": "Your own numbers",
}
_DND = re.compile(r"\bd(?:ungeons)? ?(?:&|and|n) ?d(?:ragons)?(?![a-z])")
_EDITION = re.compile(r"(?<=\d)(?:st|nd|rd|th)? ed(?:ition)?\b")


def plain(name: str) -> str:
    """Normalises a name's case, accents, spaces and punctuation: "Dungeons & Dragons 5th edition" becomes dnd5e."""
    letters = _EDITION.sub("e", _DND.sub("dnd", unicodedata.normalize("NFKD", name).casefold()))
    return "".join(filter(str.isalnum, letters.replace("&", "and")))


def by_nickname(typed: str) -> str | None:
    wanted = plain(typed)
    return next((name for name, others in NICKNAMES.items() if wanted in map(plain, others.split(", "))), None)
