"""The search for fair boards."""
