"""What every application that is served has in common."""
