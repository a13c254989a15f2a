"""Makes a round's boards. `round_plan` is the way in, and `fitting` fills a map's places from a kit."""
