"""One of an event's maps in the editor: the link, what may not change there, and the bar that says so."""
