"""Several servers as one hall: leases on rooms, and the relay between nodes."""
