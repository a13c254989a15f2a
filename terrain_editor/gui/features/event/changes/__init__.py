"""What an organiser can change in a planned event. Each change asks what it needs, and is one undo step."""
