"""Our own formats, and the migrations that keep old files opening."""
