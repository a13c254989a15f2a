"""The immutable values of the editor. Lengths are inches from the top left, x right and y down.

Types are imported from here, and functions and constants from their own modules.
"""

from terrain_editor.model.army import Army, Base, Unit
from terrain_editor.model.base.errors import TerrainError
from terrain_editor.model.base.value import Coordinate, Count, Player, Point, Points, Text, Value
from terrain_editor.model.collection import Item, ItemFeature, Items, Outline
from terrain_editor.model.event import (
    Board,
    Build,
    Event,
    EventDetails,
    EventTable,
    KitLine,
    Round,
    Score,
)
from terrain_editor.model.game import (
    Category,
    Game,
    SettingValue,
    SightRule,
    Spacing,
)
from terrain_editor.model.layout import Agreement, Layout, Symmetry, Thing, Underlay
from terrain_editor.model.mission import Mission, Zone
from terrain_editor.model.pieces.effects import Cover, Effects, StatedEffects
from terrain_editor.model.pieces.piece import Part, Piece
from terrain_editor.model.pieces.profile import Device, DeviceState, Profile
from terrain_editor.model.pieces.terrain import Ground, Kind, Sight
from terrain_editor.model.placed import Placed
from terrain_editor.model.plan import Model, Note, Plan, Step
from terrain_editor.model.progress import Die, LogEntry, ProcedureRecord, Progress
from terrain_editor.model.table import Corner, Edge, Table
from terrain_editor.model.theme import Mat, RollResult, Size, Texture, Theme, Variety, Ways
