"""What a reader did not understand, as one question for each word."""

from collections.abc import Sequence

from app.domain.messages import Message, joined
from app.domain.questions import Answers, Choice, OpenQuestions, Question
from app.domain.remedies import Field, Fill, Supply
from app.domain.words import listed
from app.ledger.events.queries import event_called
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.readers.glossary import OF_CELLS, Doubt, Meaning, Means, Topic
from app.readers.records import GameFile, ReadFile

LABELS = {
    Meaning.WIN: "A win for this player, or for the first of the two",
    Meaning.DRAW: "A draw",
    Meaning.LOSS: "A loss for this player, or for the first of the two",
    Meaning.FORFEIT_WIN: "A win by forfeit",
    Meaning.FORFEIT_LOSS: "A loss by forfeit",
    Meaning.DOUBLE_FORFEIT: "Neither player came",
    Meaning.FORFEIT: "Not played: a win is by forfeit, and a draw is not rated",
    Meaning.PAIRING_BYE: "The bye of the odd player out",
    Meaning.FULL_BYE: "A full-point bye",
    Meaning.HALF_BYE: "A half-point bye",
    Meaning.ABSENT: "Absent, with no points",
    Meaning.UNPLAYED: "Not yet played",
    Meaning.RATING: "The number is the player's rating",
    Meaning.RATED: "Rated",
    Meaning.UNRATED: "Not rated",
    Meaning.CLASSICAL: "Classical",
    Meaning.RAPID: "Rapid",
    Meaning.BLITZ: "Blitz",
    Meaning.BORN: "Years of birth",
    Meaning.FIDE_ID: "FIDE ids",
    Meaning.TIME_CONTROL: "Time controls",
    Meaning.DATE_ABOVE: "The date above",
    Meaning.GIVEN_DATE: "The date given with the import",
    Meaning.PERSON: "A person of that name",
    Meaning.NAME: "The name alone, without what stands beside it",
    Meaning.TWO_GAMES: "Two games, both won",
    Meaning.ONE_GAME: "One win, which counts 2 where a draw counts 1",
    Meaning.READ: "Read it",
    Meaning.SKIP: "Leave it out",
}
_QUESTIONS = {
    Topic.RESULT: "{file}, {place}: what does {word!r} mean? Cells that hold it: {count:,}.",
    Topic.RATING: "{file}, {place}: what does {word!r} mean in a rating? Cells that hold it: {count:,}.",
    Topic.COLUMN: "{file}: what does the column {word!r} hold?",
    Topic.LIST: "{file} says {word!r}, but does not make its list clear. Which is it?",
    Topic.VARIANT: "{file} says {word!r}. Are these games rated with ordinary chess?",
    Topic.GRID: "{file}: mirrored cells of the grid add up to 2, and none has a half. What is a {word}?",
    Topic.DATES: "{file}, {place}: the game has no date. Which does it take? Games like it: {count:,}.",
    Topic.TAB: "{file}: the tab {word!r} looks as if it belongs to this import, but that is not certain. Is it read?",
    Topic.REPEATED_TAB: "{file}: the tab {word!r} repeats the results of another. Is it read too, as further games?",
    Topic.BYE_OR_PERSON: "{file}, {place}: {word!r} would become a new player. Is that a person, or a bye?",
    Topic.FIRST_ROW: "{file}, {place}: {word!r} is unlike the rows below it. Is that a person, or a heading?",
    Topic.INFANTS: "{file}: by {word!r}, everybody was born in the last three years. Are those dates of birth?",
    Topic.BESIDE_NAME: (
        "{file}, {place}: {example!r} would become a new player. Is only a part of that the name? "
        "Cells of the form {word!r}: {count:,}."
    ),
    Topic.NOTE: "{file}, {place}: a game has the note {word!r}. What does that make it? Games like it: {count:,}.",
}
_SKIP_BAD = Supply(Field.SKIP_BAD)
_OTHER_WAYS = {
    Topic.RESULT: Message("Or put the cells right, or {skip} to import the rest.", skip=_SKIP_BAD),
    Topic.RATING: Message("Or put the cells right, or {skip} to import the rest.", skip=_SKIP_BAD),
    Topic.COLUMN: Message("Or name the columns with {columns}.", columns=Fill(Field.COLUMNS)),
    Topic.LIST: Message("Or name the list with {list}.", list=Fill(Field.LIST)),
    Topic.DATES: Message("Or write the dates in, or give one for all such games with {date}.", date=Fill(Field.DATE)),
    Topic.TAB: Message("To import one tab by itself, name it with {sheet}.", sheet=Fill(Field.SHEET)),
}


def means_chosen(answers: Answers) -> list[Means]:
    """These are the answers from the terminal or the desk, with which the file is read again."""
    chosen = ((key.partition(":"), value) for key, value in answers.by_key.items() if value in [*Meaning])
    return [Means(word, Meaning(value)) for (kind, _, word), value in chosen if kind.startswith("means")]


def settle_doubts(change: Change, files: Sequence[ReadFile], skip_bad: bool) -> list[Question]:
    """This gives the questions that were answered for this import, so that the desk can go on showing them."""
    asked: dict[str, Question] = {}
    for file in files:
        parts = [file, *file.other_sections] if isinstance(file, GameFile) else [file]
        doubts = [each for each in file.glossary.doubts.values() if each.answer or _matters(change, file, each)]
        in_doubt = {line for each in doubts for line in each.lines}
        # Other faults come first, because mending them takes another look at the file anyway.
        has_other_faults = any(problem.line not in in_doubt for part in parts for problem in part.problems)
        for doubt in doubts:
            if doubt.answer is None and doubt.topic in OF_CELLS and skip_bad:
                _warn_of_cells_left_out(change, file, doubt)
            elif (doubt.answer is None and (skip_bad or not has_other_faults)) or file.glossary.is_new(doubt):
                question = _question(file, doubt)
                asked.setdefault(question.key, question)
    if any(question.is_open for question in asked.values()):
        raise OpenQuestions(asked.values())
    used = [each.answer for file in files for each in file.glossary.doubts.values() if each.answer]
    for given in {each: None for file in files for each in file.glossary.given if not any(map(each.agrees, used))}:
        sentence = "There was no question that {word!r} as {meaning} answers, so it is not remembered."
        change.warn(Message(sentence, code="needless-meaning", word=given.word, meaning=given.meaning))
    return list(asked.values())


def way_out_of(doubt: Doubt) -> Message:
    """Of several meanings none is shown filled in, since it would be pasted unread."""
    if len(doubt.choices) == 1:
        return Message("Answer with {means}.", means=Fill(Field.MEANS, f"{doubt.word}={doubt.choices[0]}"))
    means = Fill(Field.MEANS, f"{doubt.word}=MEANING")
    return Message(
        "Answer with {means}, where MEANING is one of: {choices}.", means=means, choices=listed(doubt.choices)
    )


def place_of(file: ReadFile, line: int) -> Message:
    tab = file.tab_at(line)
    if tab and sum(each.is_read for each in file.tabs) > 1:
        return Message("line {line} (row {row} of {tab!r})", line=line, row=line - tab.offset, tab=tab.title)
    return Message("line {line}", line=line)


def _matters(ledger: Ledger, file: ReadFile, doubt: Doubt) -> bool:
    """Games take the list of an event that has one. A title's name may be shared by another event."""
    if doubt.topic is not Topic.LIST or not isinstance(file, GameFile):
        return True
    if file.tournament and file.tournament.name_is_guessed:
        return True
    return not all(name and (event := event_called(ledger, name)) and event.list_name for name in doubt.events)


def _question(file: ReadFile, doubt: Doubt) -> Question:
    line, topic = min(doubt.lines, default=0), doubt.topic
    facts = {"file": file.name, "word": doubt.word, "count": len(doubt.lines), "place": place_of(file, line)}
    return Question(
        f"means:{doubt.word}" if topic is Topic.RESULT else f"means-{topic}:{doubt.word}",
        Message(_QUESTIONS[topic], code=topic.value, example=doubt.example, **facts),
        [Choice(each, LABELS[each]) for each in doubt.choices],
        {"word": doubt.word, "count": len(doubt.lines), "line": line or None, "meanings": list(doubt.choices)},
        joined([way_out_of(doubt), *([_OTHER_WAYS[topic]] if topic in _OTHER_WAYS else [])]),
        answer=doubt.answer.meaning if doubt.answer else None,
    )


def _warn_of_cells_left_out(change: Change, file: ReadFile, doubt: Doubt) -> None:
    """Rows that are left out are listed with the other problems. A rating beside a game takes no row with it."""
    if doubt.topic is Topic.RATING and isinstance(file, GameFile):
        sentence = "{file}: ratings with {word!r} were not understood, and were left out: {count:,}."
        change.warn(Message(sentence, code="ratings-left-out", file=file.name, word=doubt.word, count=len(doubt.lines)))
