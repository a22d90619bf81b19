"""Rating closed months again, and the errata that result."""
