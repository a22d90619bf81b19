"""A list of members beside its last version: a new name may be that of somebody who has gone from it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.names import name_key, player_id_in, sheet_name, unordered_key
from app.domain.players import LEFT
from app.domain.questions import Answer, Answers, Choice, OpenQuestions, Question
from app.domain.remedies import Field, Fill
from app.domain.words import listed
from app.ledger.imports.people import People
from app.ledger.log.deeds.players import PlayerEdited
from app.ledger.players.steps import edit_player
from app.ledger.transaction.change import Change
from app.readers.records import Person
from app.storage import imports, log
from app.storage.imports import Effects
from app.storage.models import AliasKind, ImportKind, Player

_OFFERED = 10
_SAME_ID = 101.0
_ALIKE = 80
"""Names are proposed from this closeness on. Jones and Johns reach it, and the siblings Tom and Amy Jones do not."""
_WAY_OUT = Message(
    "{replace} renames as proposed, and {keep} renames nobody. For one line there are {replace_line} for the player "
    "with that id, {keep_line}, and {leave_line} for the same person under the stored name.",
    replace=Fill(Field.REPLACE),
    keep=Fill(Field.KEEP),
    replace_line=Fill(Field.REPLACE_LINE, "N:ID"),
    keep_line=Fill(Field.KEEP_LINE, "N"),
    leave_line=Fill(Field.LEAVE_LINE, "N"),
)
_WAY_WITHOUT_PROPOSALS = Message(
    "Give {replace_line} if line N is the new name of the player with that id, and {keep} if the rest are new.",
    replace_line=Fill(Field.REPLACE_LINE, "N:ID"),
    keep=Fill(Field.KEEP),
)


class _Version(NamedTuple):
    log_id: int
    players: set[int]
    spelt_otherwise: set[int]
    ever: set[int]
    """These players were on this version, or on an earlier one of the same name."""


class MemberList:
    def __init__(self, change: Change, file_name: str, people: Sequence[Person], answers: Answers) -> None:
        self._change, self._roster, self._answers = change, change.roster, answers
        self._file_name, self._people = file_name, people
        self._known = People(change, people, Effects(), each_once=True).recognise()
        self._present = {player.id for player in self._known.values() if player}
        self._last = self._last_version()
        self._questions: list[Question] = []
        self._settled: dict[int, tuple[Person, str]] = {}
        """Each player has the row that stands for them, and the answer about its name."""

    def review(self, effects: Effects) -> list[Question]:
        """The review carries out the answers, after which each name in the file finds its player.

        It gives all that was asked.
        """
        new = [self._people[index] for index, player in self._known.items() if player is None]
        new = self._without_pairs_given(new)
        if self._last:
            self._ask_about_spellings(self._last)
            self._ask_about_new_names(new, self._last)
        if any(question.is_open for question in self._questions):
            raise OpenQuestions(self._questions)
        for player, (person, answer) in self._settled.items():
            key = name_key(person.name)
            if answer == Answer.REPLACE:
                edit_player(self._change, player, name=person.name, namesake=True)
                effects.renamed_players.append(player)
            elif answer == Answer.LEAVE and key != self._roster[player].key:
                self._roster.add_alias(player, AliasKind.NAME, key, person.name)
                effects.other_names.append((player, self._roster.hashed(key)))
        return self._questions

    def remember(self, ids: Sequence[int | None], effects: Effects) -> None:
        """A version that equals the last is not kept, so that importing a file again changes nothing."""
        names = {player: person.name for player, person in zip(ids, self._people, strict=True) if player}
        otherwise = {player for player, name in names.items() if name != self._roster.name(player)}
        if not self._last or (set(names), otherwise) != (self._last.players, self._last.spelt_otherwise):
            effects.listed, effects.spelt_otherwise = sorted(names), sorted(otherwise)

    def _last_version(self) -> _Version | None:
        """`_last_version` gives the newest list of this name, or else the newest that has mostly the same members."""
        store, versions = self._change.store, dict[str, _Version]()
        every = imports.all_effects(store, undone=False)
        for record in imports.all_imports(store):
            if record.kind is not ImportKind.PLAYERS or not (effects := every.get(record.id)):
                continue
            if players := self._current(effects.listed or effects.players):
                name = sheet_name(record.file_name)
                ever = players | (versions.pop(name).ever if name in versions else set())
                # The first two formats noted only whom each import added.
                held = players if effects.listed else ever
                merged = [each for each in effects.listed or effects.players if self._roster[each].merged_into]
                versions[name] = _Version(record.log_id, held, self._current([*effects.spelt_otherwise, *merged]), ever)
        alike = (
            version
            for version in reversed(versions.values())
            if 2 * len(version.players & self._present) >= max(len(version.players), len(self._people))
        )
        return versions.get(sheet_name(self._file_name)) or next(alike, None)

    def _current(self, players: Collection[int]) -> set[int]:
        return {record.id for record in map(self._roster.current, players) if not record.retired}

    def _without_pairs_given(self, new: list[Person]) -> list[Person]:
        for line, player_id in self._answers.pairs.items():
            player = self._roster.with_id(player_id)
            on_line = [person for person in new if person.line == line]
            if len(on_line) != 1 or player.erased or player.id in self._present or player.id in self._settled:
                raise Refusal(
                    "Line {line} of {file} cannot rename {player}. The line must hold a name that the ledger does not "
                    "know, and the player must be on no other line.",
                    code="no-such-rename",
                    line=line,
                    file=self._file_name,
                    player=player.label,
                )
            self._settled[player.id] = on_line[0], Answer.REPLACE
        return [person for person in new if person.line not in self._answers.pairs]

    def _ask_about_spellings(self, last: _Version) -> None:
        """These rows find their player as they are, by a name in other capitals, a former name or a national id."""
        edited = log.players_named_since(self._change.store, last.log_id, PlayerEdited.action)
        as_in_the_file = last.players - last.spelt_otherwise - edited
        spelt = {(player.id, self._people[index].name) for index, player in self._known.items() if player}
        for index, player in self._known.items():
            person = self._people[index]
            if not player or player.id not in as_in_the_file or player.erased or (player.id, player.name) in spelt:
                continue
            has_other_words = unordered_key(name_key(person.name)) != unordered_key(player.key)
            if person.name.casefold() == player.name.casefold() or (has_other_words and not player_id_in(person.name)):
                self._ask_to_rename(person, player, may_be_another=False)

    def _ask_about_new_names(self, new: Sequence[Person], last: _Version) -> None:
        absent = [self._roster[player] for player in sorted(last.ever - self._present - self._settled.keys())]
        absent = [player for player in absent if not player.erased]
        if not new or not absent:
            return
        candidates = _candidates(new, absent)
        proposals = _proposals(candidates)
        # A file that has only its name in common with the last one is another list.
        if not last.players & self._present and 2 * len(proposals) <= min(len(last.players), len(self._people)):
            return
        for person in new:
            if person in proposals:
                self._ask_to_rename(person, proposals[person], may_be_another=True)
        gone = {player.id for player in absent if player.id in last.players and player.membership != LEFT}
        gone -= self._settled.keys()
        rest = {
            person: offered
            for person in new
            if person not in proposals and (offered := [each for each, _ in candidates[person] if each.id in gone])
        }
        if rest:
            self._ask_about_the_rest(rest, [player for player in absent if player.id in gone])

    def _ask_to_rename(self, person: Person, player: Player, *, may_be_another: bool) -> None:
        facts = {"line": person.line, "old": player.name, "new": person.name}
        choices = [
            Choice(Answer.REPLACE, Message("Rename {old} to {new}", old=player.name, new=person.name)),
            Choice(Answer.LEAVE, Message("The same person, who keeps the name {old}", old=player.name)),
            *([Choice(Answer.KEEP, Message("{new} is somebody new", new=person.name))] if may_be_another else []),
        ]
        text = Message(
            "Line {line} has {new}, where the list had {old}. Is that a new name for {old}?", code="rename", **facts
        )
        key = _key_of(person)
        answer = self._answers.to(key, person.line)
        answer = answer if answer in tuple(Answer) else None
        self._questions.append(Question(key, text, choices, facts | {"player": player.id}, _WAY_OUT, answer=answer))
        if answer != Answer.KEEP:
            self._settled[player.id] = person, answer or ""

    def _ask_about_the_rest(self, rest: Mapping[Person, Sequence[Player]], gone: Sequence[Player]) -> None:
        key, parts = f"members-{self._file_name}", []
        for person, offered in rest.items():
            free = {str(player.id): player for player in offered if player.id not in self._settled}
            answer = self._answers.given(_key_of(person), person.line) or self._answers.to(key)
            if answer in free:
                self._settled[int(answer or 0)] = person, Answer.REPLACE
            elif answer is not None:
                # An answer for all takes the proposals, and these rows have none.
                answer = Answer.KEEP if answer in tuple(Answer) else None
            choices = [Choice(Answer.KEEP, "Somebody new")]
            choices += [Choice(id_, Message("{old}, under a new name", old=each.name)) for id_, each in free.items()]
            text = Message("Who is {name}, on line {line}?", code="new-member", name=person.name, line=person.line)
            parts.append(Question(_key_of(person), text, choices, answer=answer))
        text = Message(
            "{file} has new names, and no longer has {gone}. Is any of them the same person?",
            code="changed-rows",
            file=self._file_name,
            gone=listed([player.label for player in gone]),
        )
        data = {
            "gone": [{"id": player.id, "name": player.name} for player in gone],
            "new": [{"line": person.line, "name": person.name, "proposed": None} for person in rest],
        }
        choices = [Choice(Answer.KEEP, "They are all new")]
        self._questions.append(
            Question(key, text, choices, data, _WAY_WITHOUT_PROPOSALS, parts, self._answers.by_key.get(key))
        )


def _key_of(person: Person) -> str:
    return f"member-{person.line}-{name_key(person.name)}"


def _candidates(new: Sequence[Person], absent: Sequence[Player]) -> dict[Person, list[tuple[Player, float]]]:
    """`_candidates` gives whom each row may mean.

    Another id rules somebody out, as does an unlike name with another birth year.
    """
    from app.ledger.names.similar import closest, could_be_one

    by_fide_id, candidates = {player.fide_id: player for player in absent if player.fide_id}, {}
    for person, near in zip(new, closest([each.name for each in new], absent, _OFFERED), strict=True):
        holder = by_fide_id.get(person.fide_id or 0)
        found = candidates[person] = [(holder, _SAME_ID)] if holder else []
        for player, closeness in near:
            if (person.fide_id and player.fide_id) or (person.national_id and player.national_id):
                continue
            if person.born and person.born == player.born and could_be_one(person.name, player.name):
                found.append((player, max(closeness, _ALIKE)))
            elif closeness >= _ALIKE or not (person.born and player.born) or person.born == player.born:
                found.append((player, closeness))
    return candidates


def _proposals(candidates: Mapping[Person, Sequence[tuple[Player, float]]]) -> dict[Person, Player]:
    pairs = [(closeness, person, player) for person, found in candidates.items() for player, closeness in found]
    proposals: dict[Person, Player] = {}
    taken = set()
    for closeness, person, player in sorted(pairs, key=lambda pair: -pair[0]):
        if closeness >= _ALIKE and person not in proposals and player.id not in taken:
            proposals[person] = player
            taken.add(player.id)
    return proposals
