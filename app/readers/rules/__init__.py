"""Rule sets, by a preset's name or from a TOML file."""
