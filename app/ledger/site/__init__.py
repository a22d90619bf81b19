"""What the members' site shows, and which of its pages have changed."""
