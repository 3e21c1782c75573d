"""Turns the model-labelled lists into a label for each word and its forms."""

# Beyond this SCOWL level a form is too odd to inherit anything but a warning (PIEING).
_NATURAL_LEVEL = 50
_TIER_SCORES = {"everyday": 4.5, "known": 3.0, "rare": 1.5}
_LEAST_FOR_A_TREAT = 2.0


def _inherited(word: str, labels: dict[str, str], bases: dict[str, str]) -> str | None:
    while word not in labels and word in bases:
        word = bases[word]
    return labels.get(word)


def sensitivity(labels: dict[str, str], bases: dict[str, str]) -> dict[str, str]:
    grades = {word: _inherited(word, labels, bases) for word in labels | bases}
    return {word: grade for word, grade in grades.items() if grade and grade != "clean"}


def kids(
    labels: dict[str, str],
    bases: dict[str, str],
    levels: dict[str, int],
    grades: dict[str, str],
    variants: set[str],
) -> dict[str, str]:
    found = {}
    for word in labels | bases:
        label = _inherited(word, labels, bases)
        natural = word in labels or levels.get(word, 100) <= _NATURAL_LEVEL
        if (
            label == "kids"
            and word not in labels
            and word in variants
            and bases[word] not in variants
        ):
            label = "older"  # HEROS is accepted, but no child should be asked for it.
        if label == "unsuitable" or (label in ("kids", "older") and natural):
            found[word] = label
    for word, grade in grades.items():
        if grade not in ("second-sense", "grim"):
            found[word] = "unsuitable"
    return found


def readings(tiers: dict[str, str], scores: dict[str, str]) -> dict[str, str]:
    """The mean of two blind readings of each word, from 1 to 5, with the second one's star."""
    found = {}
    for word in tiers | scores:
        votes = [_TIER_SCORES[tiers[word]]] if word in tiers else []
        votes += [int(scores[word][0])] if word in scores else []
        mean = sum(votes) / len(votes)
        is_treat = scores.get(word, "").endswith("*") and mean >= _LEAST_FOR_A_TREAT
        found[word] = f"{mean:g}{'*' * is_treat}"
    return found


def editor_scores(first: dict[str, str], second: dict[str, str]) -> dict[str, str]:
    """The mean of up to two blind scores of each word, from 0 to 9."""
    return {
        word: f"{(int(label[0]) + int(second.get(word, label)[0])) / 2:g}"
        for word, label in first.items()
    }


def usages(first: dict[str, str], second: dict[str, str], bases: dict[str, str]) -> dict[str, str]:
    """The usage that either reading gave a word. A form that was not read has its base's."""
    labels = {word: label[2:] or second.get(word, "")[2:] for word, label in first.items()}
    found = {word: _inherited(word, labels, bases) for word in labels | bases}
    # The names have a list of their own.
    return {word: usage for word, usage in found.items() if usage and usage != "name"}
