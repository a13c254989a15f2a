"""The words that frame a list in English, French, German, Spanish and Italian.

The patterns for a whole line are matched against its `plain_words`.
"""

import re
import unicodedata
from functools import lru_cache

_FILLERS = {"the", "squad", "escouade", "trupp", "escuadra", "squadra"}


@lru_cache(maxsize=16_384)
def plain_words(text: str) -> str:
    """Returns a text's words in lower case, without accents or punctuation."""
    letters = unicodedata.normalize("NFD", text.casefold().replace("&", " and "))
    return " ".join(
        re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'\u2018\u2019\u02bc]", "", letters))
    )


@lru_cache(maxsize=16_384)
def name_key(name: str) -> str:
    """Returns what all spellings of a name share, so `Intercessors` finds `Intercessor Squad`."""
    words = plain_words(name).replace("armor", "armour").split()
    return " ".join(word.removesuffix("s") or word for word in words if word not in _FILLERS)


def _any_of(*patterns: str) -> re.Pattern[str]:
    """Returns a pattern that matches any of these, in either case."""
    return re.compile("|".join(patterns), re.IGNORECASE)


_NUMBER = r"\d{1,2}[,.'\u2019 ]\d{3}|\d{1,5}"
_POINTS = r"(?:pts?|points?|punkte?|pkte?|puntos?|ptos|punti|p)\b\.?"
PRICE = _any_of(
    rf"[(\[] ?(?:\d+ ?(?:PL|CP), ?)*({_NUMBER}) ?{_POINTS}(?:, [^)\]]{{0,40}})? ?[)\]]",
    rf"(?<![\w+(\[])({_NUMBER}) ?{_POINTS}(?! ?[)\]]| de\b)",
)
SURCHARGE = _any_of(rf"[(\[]? ?\+ ?\d+ ?{_POINTS} ?[)\]]?")

_UNIT = r"(?:unit|unite|einheit|unidad|unita)(?:s|en|es)?"
ATTACHED_UNIT = _any_of(rf"[a-z]+ {_UNIT} \d+", rf"{_UNIT} [a-z]+ \d+", rf"{_UNIT} \d+ [a-z]+")
SECTION = _any_of(
    rf"(?:[a-z]+ )?{_UNIT}(?: [a-z]+)?",
    r"characters?|epic hero(?:es)?|battleline|(?:dedicated )?transports?|other datasheets|allies",
    r"infantry|mounted|beasts?|swarms?|monsters?|vehicles?|aircraft|fortifications?|configuration",
    r"hq|troops|elites|fast attack|heavy support|leaders|other",
    r"personnages?|heros epiques?|ligne|transports? assignes?|autres fiches.*|infanterie|vehicules?",
    r"charakter\w*|epische helden|linientruppen|\w+ transport\w+|\w+ datenblatter|fahrzeuge?",
    r"personajes?|linea(?: de batalla)?|transportes? \w+|otras hojas.*|fortificaciones",
    r"personaggio?|(?:truppe di )?linea|trasport[io] \w+|altre schede.*|fortificazioni",
)
WITH = _any_of(r"(?:with|avec|mit|con)(?: |$)")
BATTLE_SIZE = _any_of(
    r"combat patrol|incursion|strike ?force|onslaught",
    r"patrouille|force de frappe|offensive",
    r"kampfpatrouille|einsatzverband|scharmutzel|grossoffensive|ansturm",
    r"patrulla|fuerza de (?:choque|asalto)|embate",
    r"pattuglia\w*|incursione|forza d ?(?:attacco|assalto)|offensiva",
)
DETACHMENT_POINTS = _any_of(
    r"\(\d[\d /]* [^()]{0,12}(?:d[eé]tach|kontingent|destacamento|distaccamento|DP)"
)
FOOTER = _any_of(r"(?:export|esport|created? with|erstellt|generated|https?\b).*")
ERRORS = _any_of(r"errors|erreurs|fehler|errores|errori")
"""What the Warhammer app puts over its complaints about a list."""
LABEL_OF_NO_UNIT = _any_of(
    r"(?:factions?|fraktion|faccion|fazione|detachments?|detachements?|kontingent|destacamento)\b.*",
    r"(?:player|joueur|spieler|team|list name|army|total|points|battle size|number of|secondary)\b.*",
    r"(?:force )?dispo[sz]i.*|show hide.*|rules|categories|abilities|notes?",
    r"e|enh|enhancements?|optimisations?|verbesserung\w*|aufwertung\w*|mejoras?|potenziament[oi]",
    r"warlord|seigneur de guerre|kriegsherr|senor de la guerra|mark of chaos|.*keywords?|.*allegiance",
)
"""What stands before a colon in a line that names neither a unit nor its wargear."""
NO_WARGEAR = _any_of(
    r"warlord|seigneur de guerre|kriegsherr|senor de la guerra|signore della guerra|generale",
    r".*\b(?:character|keyword)|legends|upgrade|khorne|nurgle|slaanesh|tzeentch|chaos undivided",
    r"[\d ]*|invalid wargear.*|(?:melee|ranged|heavy|special) weapons?",
)

ROLE_LABEL = _any_of(r"\w+ (?:as|en tant que|als|como|come)")
BODYGUARD = _any_of(r"bodyguard|gardes? du corps|leibw|escolta|guardaespalda|guardi[ae] del corpo")

_NAMED = r"\b ?:? ?(?:the |an? )?([^,;()]+)"
JOINS = _any_of(
    r"(?:\battachment: \w+ -> |^leader ?: ?|\b(?:leading|leads|led by|supporting|supported by"
    r"|attached to|joins|joined (?:by|to)|mène|menée? par|führt|geführt von|lidera a|guida)\b ?:? ?)"
    r"([^,;()]+)"
)
RIDES_IN = _any_of(
    r"\b(?:(?:embarked|embarks|rides|riding|starts) (?:in|on|within)|embarked|inside|transport(?= ?:)"
    rf"|embarquée?s? dans|eingestiegen in|embarcad[oa]s? en|imbarcat[oaie] (?:in|su)){_NAMED}"
)
IN_SOMETHING = _any_of(r"\b(?:in|dans|im|en) (?:the |an? )?((?:(?! in )[^,;()])+)(?=[,;()]|$)")
CARRIES = _any_of(rf"\b(?:carrying|carries|transporting){_NAMED}")
RESERVE = _any_of(
    r"\b(?:(?:starts )?(?:in|en) )?(?:strategic |strategischer? )?(?:r[eé]serv[ea][sn]?|riserv[ae])\b"
    r"(?: strat[eé]gi\w+| estrat[eé]gicas?)?",
    r"\bin deep ?strike\b|\bdeep ?striking\b|(?<=\()deep ?strike(?=\))",
)
