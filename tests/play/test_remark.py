"""How a sentence writes cards, and what the table marks for it."""

from helpers import CARD
from towers.play.remark import Face, Label, say, say_n, spoken
from towers.rules.cards import DECK, card_words


def test_every_card_is_marked_and_spoken():
    for card in DECK:
        remark = say("Park the {card}.", card=Face(card))
        assert (remark.cards, spoken(remark.text)) == ((card,), f"Park the {card_words(card)}.")


def test_marks_come_from_the_fields_and_never_from_the_text():
    first = say("Move the {card} to spot {spot}.", card=Face(CARD["TH"]), spot=Label("0"), also=[0])
    second = say_n("The 6♣ waits {count} move.", "The 6♣ waits {count} moves in depot a.", 2)
    remark = first.then(second)
    assert remark.text == "Move the 10♥ to spot 10. The 6♣ waits 2 moves in depot a."
    assert (remark.cards, remark.places) == ((CARD["TH"], 0), ("0",))
