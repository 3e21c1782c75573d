"""Passes a base word's labels on to those of its forms that have no row of their own.

In each function, `labels` holds the rows of one label file, and `bases` gives each form's base.
"""

from lexicons.build.scowl import NO_LEVEL

# A form beyond this SCOWL level, such as PIEING, is too odd to inherit "kids" or "older".
_NATURAL_FORM_LEVEL = 50
# Words of these grades keep their Kids label. Every other graded word is unsuitable.
_MILD_GRADES = ("bodily", "grim", "second-sense")
_POLITE_GRADES = ("bodily", "grim", "harrowing")


def sensitivity(labels: dict[str, str], bases: dict[str, str]) -> dict[str, str]:
    """The grade of every word that is not clean."""
    grades = _with_forms(labels, bases)
    return {word: grade for word, grade in grades.items() if grade != "clean"}


def rude_words(grades: dict[str, str]) -> set[str]:
    """The words that are blocked, or rude in any sense."""
    return {word for word, grade in grades.items() if grade not in _POLITE_GRADES}


def uk_grades(us_spellings: dict[str, str], grades: dict[str, str]) -> dict[str, str]:
    """The grade that each of these UK spellings takes from its US spelling, unless it is clean."""
    return {uk: grades[us] for uk, us in us_spellings.items() if us in grades}


def uk_kids(us_spellings: dict[str, str], kids: dict[str, str]) -> dict[str, str]:
    """The Kids label of each of these UK spellings: unsuitable if either spelling is.

    The rest are unscreened, as COLOUR is. They need a label all the same, because Handcap gathers
    the facts of a word outside ENABLE only if it has one.
    """
    return {
        uk: "unsuitable" if "unsuitable" in (kids.get(uk), kids.get(us)) else "unscreened"
        for uk, us in us_spellings.items()
    }


def usages(labels: dict[str, str], bases: dict[str, str]) -> dict[str, str]:
    """The usage of every word that is not ordinary."""
    found = _with_forms(labels, bases)
    return {word: usage for word, usage in found.items() if usage != "ordinary"}


def kids(
    labels: dict[str, str],
    bases: dict[str, str],
    levels: dict[str, int],
    grades: dict[str, str],
    variants: set[str],
) -> dict[str, str]:
    """Each word's Kids label. Handcap treats a word that is left out as unscreened.

    A form always inherits "unsuitable" and "mistake", but the others only if it is well known.
    """
    found = {}
    for word, label in _with_forms(labels, bases).items():
        if label == "odd":
            continue
        if word in labels or label in ("unsuitable", "mistake"):
            found[word] = label
        elif levels.get(word, NO_LEVEL) <= _NATURAL_FORM_LEVEL:
            # Dictionaries allow HEROS as a plural of HERO, but a child should be taught HEROES.
            is_unusual_spelling = word in variants and bases[word] not in variants
            found[word] = "mistake" if is_unusual_spelling else label

    for word, grade in grades.items():
        if grade not in _MILD_GRADES:
            found[word] = "unsuitable"
    return found


def ages(labels: dict[str, str], bases: dict[str, str], kids: dict[str, str]) -> dict[str, str]:
    """The age of each rated word that a Kids board accepts. Only an -S form inherits one."""
    found = {
        form: labels[base] for form, base in bases.items() if base in labels and form[-1] == "s"
    }
    return {
        word: age for word, age in (found | labels).items() if kids.get(word) in ("kids", "older")
    }


def _with_forms(labels: dict[str, str], bases: dict[str, str]) -> dict[str, str]:
    """The labels, and for each form that has none, that of its nearest labelled base word.

    A base word may itself be a form: WRITINGS looks to WRITING, and then to WRITE.
    """
    found = dict(labels)
    for form in bases:
        word = form
        while word not in labels and word in bases:
            word = bases[word]
        if word in labels:
            found[form] = labels[word]
    return found
