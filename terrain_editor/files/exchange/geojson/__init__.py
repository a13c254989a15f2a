"""Shapes as GeoJSON, in inches on the table: one polygon feature for each part or zone."""

from terrain_editor.files.exchange.geojson.reading import layout_from_geojson, list_remarks
from terrain_editor.files.exchange.geojson.writing import geojson_to_bytes

__all__ = ["geojson_to_bytes", "layout_from_geojson", "list_remarks"]
