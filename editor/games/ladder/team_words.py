"""A team's own file of words, taken as the ladder's dictionary: finding it, and telling of it."""

from editor.games.context import Context, TeamList
from editor.games.ladder.graph import LENGTHS
from editor.games.ladder.settings import LadderSettings
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, some_words
from editor.words.verdict import Audience
from editor.words.vocabulary import Vocabulary

BAD_DICTIONARY = "bad_dictionary"


def team_list_of(context: Context) -> TeamList | None:
    """The file that the settings name, which may be faulty. None if they name none."""
    name = context.settings(LadderSettings).dictionary
    return context.team_list(name) if name else None


def fault_in(file: TeamList) -> str:
    """A message if the file cannot be read, and otherwise an empty text."""
    if not file.fault:
        return ""
    advice = "Mend the file, or change dictionary under [ladder] in handcap.toml."
    return f"The ladder's dictionary cannot be read. {file.fault} {advice}"


def blocked_in(file: TeamList, vocabulary: Vocabulary) -> list[str]:
    """The file's blocked words, of the lengths that a ladder can have."""
    blocked = vocabulary.barred(Audience.GENERAL).words
    return sorted(word for word in blocked if word in file.words and len(word) in LENGTHS)


def account_of(file: TeamList, vocabulary: Vocabulary) -> list[str]:
    """Lines on how the file was read, with all that ladders leave out of it. Raises BadInput."""
    if fault := fault_in(file):
        raise BadInput(BAD_DICTIONARY, fault)
    usable = sum(len(word) in LENGTHS for word in file.words)
    summary = f"The ladder's dictionary is {file.name}, with {counted(usable, 'word')}"
    summary += " of three to five letters."
    if others := len(file.words) - usable:
        summary += f" No ladder can use its {counted(others, 'word')} of other lengths."
    lines = [summary]
    if blocked := blocked_in(file, vocabulary):
        lines.append(
            f"It has {counted(len(blocked), 'blocked word')}, which adopted ladders keep and new "
            f"ones leave out: {some_words(blocked, len(blocked))}."
        )
    return [*lines, *file.remarks]
