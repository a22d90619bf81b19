"""What a club announces: a month's bulletin and a season's awards."""
