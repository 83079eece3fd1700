"""Let the picture of the cards follow the Session."""

from towers.play.events import Motion, OptionsChanged, TableChanged
from towers.play.session import Session
from towers.ui.events import DeckChanged, Interrupted, PictureChanged
from towers.ui.looks import Looks
from towers.ui.table.view import Table


def follow_session(table: Table, session: Session, looks: Looks) -> None:
    def catch_up(event: TableChanged) -> None:
        if event.cause is Motion.DEAL:
            table.deal(event.boards)
        elif event.cause is Motion.LOAD:
            table.replay(event.boards)
        else:
            if event.cause is Motion.SWITCH:
                table.set_start(session.shown.boards[0])
            table.follow(
                event.boards, celebrate=event.cause is Motion.MOVE and bool(session.wins.latest)
            )

    def interrupt(event: Interrupted) -> None:
        session.table.say(None)
        table.hurry()

    events = session.events
    events.on(TableChanged, catch_up)
    events.on(Interrupted, interrupt)
    events.on(DeckChanged, lambda event: table.set_deck(looks.deck))
    events.on(OptionsChanged, lambda event: table.set_animation(session.options.animation.value))
    table.set_animation(session.options.animation.value)
    table.before_frame = session.jobs.give_way
    table.on_change = lambda: events.send(PictureChanged())
