"""Army lists, as apps in several languages and players write them."""

import base64
import gzip
import json
import zipfile
from pathlib import Path

import msgspec
import pytest

from terrain_editor import api
from terrain_editor.files.exchange.warhammer_40k.army_list.reading import read_list_text
from terrain_editor.files.exchange.warhammer_40k.dataset import dataset
from terrain_editor.model import Army, Base, TerrainError

SAMPLES = Path(__file__).parents[1] / "samples" / "armies"
FULL_LIST, ROSTER = SAMPLES / "two-thousand-points.txt", SAMPLES / "roster.ros"


def read(text):
    return read_list_text(text).army.units


def links(units, field):
    names = {unit.id: unit.name for unit in units}
    return {unit.name: names[getattr(unit, field)] for unit in units if getattr(unit, field)}


def app_list(points, size, group, role, leader, bodyguard, warlord, section):
    return f"""Tomb (435 {points})

Necrons
{size} (2 000 {points})

{group}

Overlord (85 {points})
  • {role}: {leader}
  • {warlord}
  • 1x Tachyon arrow

Immortals (150 {points})
  • {role}: {bodyguard}
  • 10x Immortal
     ◦ 10x Tesla carbine

{section}

Doomsday Ark (200 {points})
  • 1x Doomsday cannon
"""


LANGUAGES = {
    "English": "Points|Strike Force|Attached unit 1|Attached as|Leader|Bodyguard|Warlord|OTHER DATASHEETS",
    "French": "Points|Force de Frappe|Unité 1 Attachée|Attachée en tant que\N{NO-BREAK SPACE}|Meneur"
    "|Gardes du Corps|Seigneur de Guerre|AUTRES FICHES TECHNIQUES",
    "German": "Punkte|Einsatzverband|Angeschlossene Einheit 1|Angeschlossen als|Anführer|Leibwache"
    "|Kriegsherr|WEITERE DATENBLÄTTER",
    "Spanish": "puntos|Fuerza de choque|Unidad adjunta 1|Adjunta como|Líder|Escolta"
    "|Señor de la guerra|OTRAS HOJAS DE DATOS",
    "Italian": "punti|Forza d'attacco|Unità aggregata 1|Aggregata come|Leader|Guardia del Corpo"
    "|Generale|ALTRE SCHEDE TECNICHE",
}
APP_LISTS = {language: app_list(*words.split("|")) for language, words in LANGUAGES.items()}
WTC_HEADING = """++++++++++++++++++++
+ FACTION KEYWORD: Xenos - Necrons
+ TOTAL ARMY POINTS: 435pts
+ WARLORD: Char1: Overlord
+ ENHANCEMENT: Veil of Darkness (on Char1: Overlord)
++++++++++++++++++++
"""
NEW_RECRUIT_JSON = json.dumps(
    {
        "roster": {
            "name": "Tomb",
            "forces": [
                {
                    "catalogueName": "Xenos - Necrons",
                    "selections": [
                        {"name": "Battle Size", "type": "upgrade"},
                        {
                            "name": "Overlord",
                            "type": "model",
                            "associations": [{"name": "Leading", "to": "b"}],
                            "selections": [{"name": "Tachyon arrow"}],
                        },
                        {
                            "id": "b",
                            "name": "Immortals",
                            "type": "unit",
                            "selections": [
                                {
                                    "name": "Immortal",
                                    "type": "model",
                                    "number": 10,
                                    "selections": [{"name": "Tesla carbine", "number": 10}],
                                }
                            ],
                        },
                        {
                            "name": "Doomsday Ark",
                            "type": "model",
                            "selections": [{"name": "Doomsday cannon"}],
                        },
                    ],
                }
            ],
        }
    }
)
ONE_ARMY = APP_LISTS | {
    "in a chat's code fence": f"```text\n{APP_LISTS['English']}```",
    "without indents": "\n".join(map(str.strip, APP_LISTS["German"].splitlines())),
    "without a heading": APP_LISTS["English"].partition("unit 1")[2],
    "with the app's complaints": APP_LISTS["English"] + "\nERRORS\n• 2 Overlords are too many",
    "WTC compact": WTC_HEADING
    + """Char1: 1x Overlord (85 pts): Warlord, Tachyon arrow
Enhancement: Veil of Darkness (+20 pts)
Leading Immortals[1]
10x Immortals (150 pts): 10 with Tesla carbine
Attached to Overlord[1]
1x Doomsday Ark (200 pts): Doomsday cannon
Created with newrecruit.eu""",
    "WTC full": WTC_HEADING
    + """CHARACTER
Char1: 1x Overlord (85 pts)
1 with Tachyon arrow, Overlord's blade
Leading Immortals

BATTLELINE
10x Immortals (150 pts)
• 10x Immortal
    10 with Close combat weapon, Tesla carbine

1x Doomsday Ark (200 pts)
1 with Doomsday cannon""",
    "New Recruit's simple form": """Xenos - Necrons - Tomb - [435 pts]
# ++ Army Roster ++ [435 pts]
## Configuration
Battle Size: Strike Force (2000 Point limit)
## Character [85 pts]
Overlord [85 pts]: Warlord, Tachyon arrow, Leading Immortals
## Battleline [150 pts]
Immortals [150 pts]:
• 10x Immortal: Tesla carbine
## Vehicle [200 pts]
Doomsday Ark [200 pts]: Doomsday cannon""",
    "ListForge": """Tomb - Necrons - Awakened Dynasty (435 Points)
Attached Units:
Overlord + Immortals (235 pts)
  Overlord (85 pts)
    • Tachyon arrow
    • E: Veil of Darkness
  Immortals (150 pts)
    • 10x Immortal
      • 10x Tesla carbine
Vehicle:
Doomsday Ark (200 pts)
  • Doomsday cannon""",
    "typed": "overlord with tachyon arrow + 10 immortals w/ tesla\ndoomsday ark: doomsday cannon",
    "typed with points": """- Overlord (tachyon arrow) 85 pts, leads Immortals
- Immortals x10 with tesla carbines - 150
- Doomsday Ark, doomsday cannon 200pts
Total: 435""",
    "JSON": NEW_RECRUIT_JSON,
    "a ListForge link": "https://example.org/#/listforge/"
    + base64.b64encode(gzip.compress(NEW_RECRUIT_JSON.encode())).decode(),
}


@pytest.mark.parametrize("form", ONE_ARMY)
def test_one_army_reads_the_same_however_it_is_written(form):
    reading = read_list_text(ONE_ARMY[form])
    units = reading.army.units
    assert [(unit.models, unit.name, unit.ranges, unit.doubts) for unit in units] == [
        (1, "Overlord", (72,), ()),
        (10, "Immortals", (24,), ()),
        (1, "Doomsday Ark", (72,), ()),
    ]
    assert (links(units, "leads"), reading.notes) == ({"Overlord": "Immortals"}, ())


def test_a_list_saved_in_a_windows_code_page_reads_the_same(tmp_path):
    (tmp_path / "a.txt").write_bytes(APP_LISTS["German"].encode("cp1252", "replace"))
    assert api.read_army(tmp_path / "a.txt") == list(read(APP_LISTS["German"]))


def test_a_full_list_gives_leaders_transports_and_ways_of_arriving():
    units = api.read_army(FULL_LIST)
    named = {unit.name: unit for unit in units}
    assert (len(units), [unit.name for unit in units if unit.doubts]) == (17, [])
    assert links(units, "leads") == {
        "Captain": "Bladeguard Veteran Squad",
        "Lieutenant": "Hellblaster Squad",
        "Librarian in Terminator Armour": "Terminator Squad",
    }
    assert (named["Vindicator"].has_hull, named["Vindicator"].base) == (True, None)
    assert (named["Impulsor"].capacity, named["Scout Squad"].scouts) == (7, 6)
    assert named["Inceptor Squad"].arrives_anywhere
    assert named["Infiltrator Squad"].infiltrates
    assert not any(unit.in_reserve or unit.rides_in for unit in units)


def test_what_is_said_of_a_leader_s_transport_or_reserve_holds_for_its_unit():
    units = read("""Captain leading Bladeguard, in Impulsor
6 Bladeguard Veterans
Impulsor
Rhino, carrying Hellblasters
5 Hellblasters
3 Inceptors (in reserve)

Reserves:
Librarian in Terminator Armour + 5 Terminators""")
    assert links(units, "rides_in") == {
        "Bladeguard Veteran Squad": "Impulsor",
        "Hellblaster Squad": "Rhino",
    }
    assert [unit.name for unit in units if unit.in_reserve] == [
        "Inceptor Squad",
        "Terminator Squad",
    ]


@pytest.mark.parametrize(
    ("text", "models", "ranges"),
    [
        ("1x Cadre Fireblade (50 pts)\n1 with Fireblade pulse rifle\n • 2x Gun Drone", 1, (20, 30)),
        (
            "Broadside Battlesuits (90 pts)\n• 1x Shas'vre: Heavy rail rifle, Missile Drone",
            1,
            (30, 60),
        ),
        ("Forgefiend [170 pts]: 2 Hades autocannons (2x Hades autocannon)", 1, (36,)),
        ("10x Necron Warriors (90 pts)\n• 10x Warrior w/ gauss reaper", 10, (12,)),
        ("Boyz (75 pts)\n• 1x Boss Nob\n• 1x Slugga\n• 9x Boy\n• 9x Choppa\n9x Slugga", 10, (12,)),
    ],
)
def test_wargear_gives_ranges_and_is_never_a_model(text, models, ranges):
    assert [(unit.models, unit.ranges) for unit in read(text)] == [(models, ranges)]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("11 Immortals", "The list has 11 models, but its datasheet allows 5 to 10."),
        ("2x Cadre Fireblade (50 pts)", "2 models, but its datasheet allows 1."),
        ("10x Immortals (150 pts)\n• 5x Immortal", "says 10 models, but names 5."),
        ("Immortals (150 pts)", "10 is taken from its points."),
        ("Immortals", "the least, 5, is taken."),
        ("10 Necron Warriors", "its ranges are a guess."),
        ("Overlord (85 pts): Lascannon", "does not have “Lascannon”"),
        ("10 Necron Warirors", "calls it “Necron Warirors”"),
        (
            "Gretchin (40 pts)\n• 10x Gretchin\n• 1x Wombat\n◦ 1x Claws",
            "“Wombat”, which is counted",
        ),
        ("Librarian with Jump Pack", "check its move."),
        ("Chaos Spawn", "does not say whose it is"),
        ("Overlord + Doomsday Ark", "does not let it join Doomsday Ark."),
        ("Overlord leading Lychguard", "“Lychguard”, which is not in the list."),
        ("Impulsor\n10 Intercessors in Impulsor", "puts 10 models in it, but it carries 7."),
    ],
)
def test_what_does_not_fit_the_datasheet_is_a_doubt(text, doubt):
    assert doubt in " ".join(read(text)[0].doubts)


def test_flying_bases_have_their_true_sizes_and_mixed_units_keep_each_base():
    spears, riders, king = read("3 Shining Spears\n3 Windriders\nThe Silent King")
    assert (spears.base, riders.base) == (Base(60, 60), Base(32, 32))
    assert [base.width for base in king.bases] == [100, 50, 50]


def test_a_short_name_means_the_army_s_own_unit_and_a_count_of_vehicles_means_units():
    units = read("Death Guard\n2x Rhino\n2x5 Plague Marines")
    assert [(unit.models, unit.name) for unit in units] == [
        *[(1, "Chaos Rhino")] * 2,
        *[(5, "Plague Marines")] * 2,
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("10x Necron Warriors (90pts)\nDoomsday Ark (200pts)", "Necrons"),
        ("Callidus Assassin (100pts)\n10x Boyz (80pts)\nWarboss (75pts)", "Orks"),
        ("Wombats (90 Points)\n • 5x Wombat\n   ◦ 5x Claws", "Army"),
    ],
)
def test_a_list_with_no_title_is_named_after_the_faction_of_most_of_its_units(text, name):
    assert read_list_text(text).army.name == name


def test_a_title_may_be_a_unit_s_name_and_an_unknown_first_unit_is_no_title():
    army = read_list_text("Typhus (500 Points)\n\nDeath Guard\n\n10x Poxwalkers (65 Points)").army
    assert (army.name, len(army.units)) == ("Typhus", 1)
    units = read("Wombats (90 Points)\n • 5x Wombat\n   ◦ 5x Claws\nOverlord (85 Points)")
    assert [(unit.models, unit.is_known) for unit in units] == [(5, False), (1, True)]


def test_a_line_that_is_not_understood_is_said():
    notes = read_list_text("Overlord\nWombats\n10 Immortals").notes
    assert notes == ("Line 2 was not understood: “Wombats”.",)


def test_every_datasheet_is_read_from_its_name_into_a_sound_unit():
    for sheet in dataset().units.all:
        army = read_list_text(f"Faction: {sheet.faction.name}\n{sheet.name} (1 pts)").army
        [unit] = msgspec.convert(msgspec.to_builtins(army), Army).units
        assert (unit.name, unit.is_known, unit.move <= 20) == (sheet.name, True, True)


def zipped(path, name, data):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return path


def test_a_battlescribe_roster_is_read_plain_or_zipped(tmp_path):
    units = api.read_army(ROSTER)
    assert [(unit.models, unit.name, unit.ranges, unit.doubts) for unit in units] == [
        (1, "Cadre Fireblade", (20, 30), ()),
        (10, "Breacher Team", (10, 12), ()),
    ]
    assert api.read_army(zipped(tmp_path / "a.rosz", "a.ros", ROSTER.read_bytes())) == units


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.cat", '<catalogue xmlns="urn:x"/>', "a BattleScribe catalogue"),
        ("a.gst", '<?xml version="1.0"?><gameSystem/>', "a BattleScribe game system"),
        ("a.ros", '<roster gameSystemName="Kings of War"/>', "is for “Kings of War”"),
        ("a.ros", '<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>', "DOCTYPE"),
        ("a.ros", "<roster><forces>", "cut short"),
        ("a.ros", "<roster>" + " " * 2_100_000, "2 MB"),
        ("a.docx", "Overlord", "not a BattleScribe roster"),
    ],
    ids=range(7),
)
def test_other_files_are_refused_by_name(tmp_path, name, text, cause):
    with pytest.raises(TerrainError, match=cause):
        api.read_army(zipped(tmp_path / f"{name}z", name, text))


def test_a_list_with_no_weapons_says_so_once_and_keeps_its_other_doubts():
    reading = read_list_text("10 Boyz\nWarboss\n11 Nobz")
    assert reading.notes == (
        "The list names no weapons for 3 units, so they have their usual ranges.",
    )
    assert [len(unit.doubts) for unit in reading.army.units] == [0, 0, 1]
