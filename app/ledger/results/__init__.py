"""Results: every way in which one is entered or corrected, in view of the boards that await it."""
