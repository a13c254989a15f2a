"""How units move and charge by their game's rules: what they can do, and what they have done."""
