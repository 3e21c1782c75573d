"""Made-up results, as testers and games send them."""

from editor.desk.solves import importing
from tests.support import STAR


def solve_text(number, found, refused=(), letters=STAR, slot="2027-01-04 classic"):
    def tries(words):
        return "".join(f" {word}-{second}" for second, word in enumerate(words))

    return (
        f"handcap-solve 1 {number:016x} {slot} {letters.lower()} {200 + number} seconds\n"
        f"found{tries(found)}\nrefused{tries(refused)}\nhandcap-end\n"
    )


def nine_testers(desk, proposal_id="star"):
    """All find every listed word but LANE, which one finds. Eight find the bonus word TIRL."""
    others = [
        word for word in desk.evaluate(desk.review(proposal_id)).words("listed") if word != "lane"
    ]
    first = solve_text(0, [*others, "lane"], ["udon", "stone"])
    return [first, *(solve_text(number, [*others, "tirl"], ["udon"]) for number in range(1, 9))]


def take_in(desk, *paths, pasted=""):
    reading = importing.read(desk, paths, pasted)
    importing.save(desk, reading)
    return reading
