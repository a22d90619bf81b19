"""The tables, as the objects that store things. Months are `Month` integers, and days are ISO text."""

from app.storage.models.base import Base, Word
from app.storage.models.club import AdoptedRules, Club, ClubEvening, LogEntry, LogPlayer, PublicChoice, SiteDestination
from app.storage.models.events import (
    Attendance,
    CheckIn,
    EventAlias,
    EventDates,
    ResultReport,
    RoundDate,
    RuledPlayer,
    StoredBoard,
    StoredEntrant,
    StoredEvent,
)
from app.storage.models.games import Game, GameVersion, StoredGame
from app.storage.models.honours import EarlierWinner, SeriesNight
from app.storage.models.imports import Import, ImportKind, JudgedDouble, SheetMark, SheetVersion
from app.storage.models.leagues import CardLine, StoredMatch, Team
from app.storage.models.lists import (
    Entry,
    OfficialRating,
    Period,
    Publication,
    PublishedList,
    RatingList,
    StartingRating,
)
from app.storage.models.players import Alias, AliasKind, FormerMembership, JuniorMonth, Merge, Player

__all__ = [
    "AdoptedRules",
    "Alias",
    "AliasKind",
    "Attendance",
    "Base",
    "CardLine",
    "CheckIn",
    "Club",
    "ClubEvening",
    "EarlierWinner",
    "Entry",
    "EventAlias",
    "EventDates",
    "FormerMembership",
    "Game",
    "GameVersion",
    "Import",
    "ImportKind",
    "JudgedDouble",
    "JuniorMonth",
    "LogEntry",
    "LogPlayer",
    "Merge",
    "OfficialRating",
    "Period",
    "Player",
    "PublicChoice",
    "Publication",
    "PublishedList",
    "RatingList",
    "ResultReport",
    "RoundDate",
    "RuledPlayer",
    "SeriesNight",
    "SheetMark",
    "SheetVersion",
    "SiteDestination",
    "StartingRating",
    "StoredBoard",
    "StoredEntrant",
    "StoredEvent",
    "StoredGame",
    "StoredMatch",
    "Team",
    "Word",
]
