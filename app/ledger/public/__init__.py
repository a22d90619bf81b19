"""What the club shows to anybody."""
