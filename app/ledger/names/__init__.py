"""Who is who: the roster, and names that look alike."""
