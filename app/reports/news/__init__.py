"""The bulletin and the season, as newsletters."""
