"""The model-labelled links, and how well a signal tells their kinds apart."""

from collections import defaultdict
from statistics import fmean

from editor.games.bridge.routes import measure_links
from tests.support import CHECKOUT


def labelled_links(model):
    """The links, by their label: meaning, loose or chance."""
    pairs = defaultdict(list)
    for line in (CHECKOUT / "tests/cases/bridge-links.tsv").read_text().splitlines()[2:]:
        first, second, label = line.split("\t")
        pairs[label].append((first, second))
    return {label: measure_links(pairs[label], model) for label in pairs}


def separation(links, signal):
    """How often the signal ranks a real link above a chance one: the area under the ROC curve."""
    good, bad = ([getattr(link, signal) for link in links[kind]] for kind in ("meaning", "chance"))
    return fmean(high > low for high in good for low in bad)


def share(links, flag):
    return fmean(getattr(link, flag) for link in links)
