"""The upright pages that are published, in a players' booklet or a map pack: cover, contents and maps."""
