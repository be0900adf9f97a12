"""Players, and the making, finding and loading of rooms."""
