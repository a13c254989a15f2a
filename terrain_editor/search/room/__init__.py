"""The search for one map that suits a whole room. `settling` is the way in."""
