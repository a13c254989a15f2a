"""Playing a placement turn by turn: the referee, and the tools that answer its prompts."""
