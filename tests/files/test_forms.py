import json
import pickle
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from terrain_editor import api
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.files.stored.game_file import game_from_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.forms.conversion import FORMS, from_stored, to_stored
from terrain_editor.forms.faults import BadValueError
from terrain_editor.forms.keys import Key
from terrain_editor.model import Base, Event, Part, Value
from terrain_editor.rulesets import playing, registry
from tests.boards import block, board

SAMPLES = Path(__file__).parents[1] / "samples"


def structs_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, msgspec.Struct):
        inner = (field.type for field in msgspec.structs.fields(annotation))
        return {annotation}.union(*map(structs_in, inner))
    return set().union(*map(structs_in, get_args(annotation)))


def model_class(*fields):
    """Stands for `Base` as a later change to the model might leave it."""
    return msgspec.defstruct("Base", fields, bases=(Value,), module=Base.__module__)


def test_every_field_that_a_file_can_hold_has_exactly_one_key():
    assert structs_in(Event) == set(FORMS)
    for struct, form in FORMS.items():
        fields = [getattr(key, "field", "") or name for name, key in form.items()]
        assert sorted(fields) == sorted(struct.__struct_fields__)


def test_a_renamed_field_with_a_new_default_changes_one_line_and_no_file(monkeypatch):
    renamed = model_class(("width", float), ("depth", float), ("has_corners", bool, True))
    monkeypatch.setitem(FORMS, renamed, {**FORMS[Base], "is_square": Key(False, "has_corners")})
    round_base, square_base = (
        {"width": 32, "depth": 32},
        {"width": 25, "depth": 50, "is_square": True},
    )
    for stored, value in (
        (round_base, renamed(32, 32, False)),
        (square_base, renamed(25, 50, True)),
    ):
        assert (from_stored(stored, renamed), to_stored(value)) == (value, stored)
    with pytest.raises(api.TerrainError, match=r"^At is_square: Expected true or false, not 3\.$"):
        from_stored(round_base | {"is_square": 3}, renamed)
    with pytest.raises(api.TerrainError, match="unknown field, “has_corners”"):
        from_stored(round_base | {"has_corners": True}, renamed)


def test_a_field_that_the_form_lacks_is_never_written(monkeypatch):
    grown = model_class(*((name, float, 0) for name in ("width", "depth", "is_square", "rim")))
    monkeypatch.setitem(FORMS, grown, FORMS[Base])
    with pytest.raises(TypeError, match="rim"):
        to_stored(grown(rim=2))


def test_a_part_is_written_name_first_and_null_is_no_cover():
    stored = {
        "name": "Hut",
        "kind": "building",
        "sight": "solid",
        "outline": [[0, 0], [1, 0], [0, 1]],
    }
    part = from_stored(stored | {"cover": None}, Part)
    assert (part.cover, list(to_stored(part))) == (0, list(stored))


def test_the_saved_state_of_each_rule_set_keeps_its_released_keys_and_defaults():
    released = json.loads((SAMPLES / "version-2" / "states.json").read_bytes())
    for name, state in released.items():
        blank = (registry.RULE_SETS | registry.ADD_ONS)[name].rule_set.procedure.state_form()
        assert json.loads(json.dumps(to_stored(blank))).items() >= state.items()


@pytest.mark.parametrize(
    ("keys", "value", "message"),
    [
        (
            ["game"],
            {"seed": -1},
            "At game.seed: Expected a whole number from 0 up to 9007199254740991, not -1.",
        ),
        (
            ["wargame"],
            4,
            "At wargame: Expected text of at most 5000 characters or a record of named values, not 4.",
        ),
        (["wargame"], {}, "At wargame: The required field “name” is missing."),
        (["progress"], {}, "At progress: There is an unknown field, “progress”."),
        (["titel"], "", "At titel: There is an unknown field, “titel”. Did you mean title?"),
        (["players"], ["Ann"], "At players: Expected a list of 2 values, not a list of 1 value."),
        (
            ["pieces", 1, "x"],
            "4",
            "At pieces[1].x: Expected a number from -5000 up to 5000, not “4”.",
        ),
        (["pieces", 1, "player"], 3, "At pieces[1].player: Expected 1 or 2, not 3."),
        (
            ["pieces", 0, "parts"],
            [],
            "At pieces[0].parts: Expected a list of 1 to 200 values, not a list of 0 values.",
        ),
        (
            ["pieces", 0, "parts", 0, "sight"],
            "dim",
            "At pieces[0].parts[0].sight: Unknown value 'dim'. Choose from clear, obscuring, solid.",
        ),
        (
            ["pieces", 0, "parts", 0, "outline", 2, 1],
            None,
            "At pieces[0].parts[0].outline[2][1]: Expected a number from -5000 up to 5000, not null.",
        ),
    ],
    ids=range(11),
)
def test_a_message_names_the_stored_key_and_what_it_should_hold(keys, value, message):
    document = holder = json.loads(layout_to_bytes(board(block(20, 20), block(30, 20))))
    for key in keys[:-1]:
        holder = holder[key]
    holder[keys[-1]] = value
    with pytest.raises(api.TerrainError) as caught:
        layout_from_bytes(json.dumps(document).encode())
    assert str(caught.value) == message


def test_a_fault_survives_the_way_back_from_a_worker_process():
    error = pickle.loads(pickle.dumps(BadValueError(("pieces", 2), "It is odd.")))
    assert str(error) == "At pieces[2]: It is odd."


GAME = """name = "Ours"
# cover = "a comment, which is not the place"
pieces = [
    { name = "Hut", kind = "building", width = 4, depth = 4 },
    { name = "Ruin", kind = "ruin", width = 6, depth = 4, features = [
        { name = "Wall", path = [[0, 0], [4, 0]], height = 3 },
        { name = "Wall", path = [[0, 1], [4, 1]], height = 2 },
    ] },
]
theme = "desert"

[terrain.wood]
name = "Wood"
kinds = ["wood"]
cover = true

[terrain.crag]
name = "Crag"
kinds = ["hill"]
cover = false
"""


@pytest.mark.parametrize(
    ("old", "new", "start"),
    [
        ("cover = false", "cover = 4", "Line 20. At terrain.crag.cover: Expected true or false"),
        ("cover = false", "gives_cover = true", "Line 20. At terrain.crag.gives_cover: There is"),
        ('name = "Crag"', "", "Line 17. At terrain.crag: The required field “name”"),
        ("height = 2", "height = -2", "Line 7. At pieces[1].features[1].height: Expected"),
        ("width = 6", "width = 0", "Line 5. At pieces[1].width: Expected a number from 0.1"),
        ('"desert"', '"dessert"', "Line 10. At theme: There is no theme called “dessert”"),
        ("height = 2", f"height = 0x{'f' * 5000}", "Line 7. At pieces[1].features[1].height"),
    ],
    ids=range(7),
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_faulty_game_is_refused_with_its_line(old, new, start, ending):
    with pytest.raises(api.TerrainError) as caught:
        game_from_bytes(GAME.replace(old, new).replace("\n", ending).encode())
    assert str(caught.value).startswith(start)


def test_a_piece_in_hand_is_saved_by_its_form_and_an_old_one_with_no_cover_plays_on():
    document = json.loads((SAMPLES / "version-1" / "game-crossing.json").read_bytes())
    for part in document["game"]["records"]["battle-book"]["data"]["hand"]["parts"]:
        part["cover"] = None
    procedure = playing.current_procedure(layout_from_bytes(json.dumps(document).encode()))
    assert {part.cover for part in procedure.state.hand.parts} == {0}
    saved = json.loads(layout_to_bytes(procedure.save()))["game"]["records"]["battle-book"]
    first = saved["data"]["hand"]["parts"][0]
    assert (list(first)[:2], "cover" in first) == (["name", "kind"], False)
