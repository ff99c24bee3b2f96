"""Battles that reach the rules of the built-in scenarios."""


def _opened(play, name):
    """The first turn, with no creature on the table."""
    play.begin(2 if name == "restless-crypt" else 1, scenario=name, table=24)
    while play.state.round < 1:
        play.do("done", seat=play.referee.waiting_on()[0])
    with play.arrange() as context:
        for piece in context.on_board("creature"):
            context.delete(piece)
    return play


def _wave(name, arriving):
    def scenario(play):
        with _opened(play, name).arrange() as context:
            context.end_round()
        assert len(play.world.on_board("creature")) == arriving

    return scenario


def _gutters(play):
    with _opened(play, "last-beacon").arrange() as context:
        context.end_round()
        beacon = context.piece(play.piece("Beacon").id)
        for piece in context.on_board("wizard", "apprentice", "soldier")[1:]:
            context.delete(piece)
        context.on_board("creature")[0].position = beacon.position
        context.on_board("wizard")[0].position = context.on_board("creature")[1].position
        flames = beacon.counters["flame"]
        context.end_round()
    assert play.piece("Beacon").counters["flame"] == flames - 1


def _breaks_a_seal(play):
    with _opened(play, "three-seals").arrange() as context:
        seal = next(sign for sign in context.on_board("sign") if sign.profile == "seal")
        context.piece(play.piece("Odile").id).position = seal.position
    play.do("Odile: break", 20)
    assert sum(sign.profile == "seal" for sign in play.world.on_board("sign")) == 2


BATTLES = {
    **{f"scenario-{name} wave": _wave(name, 1) for name in ("restless-crypt", "reliquary", "three-seals")},
    "scenario-last-beacon wave": _wave("last-beacon", 3),
    "scenario-last-beacon flame": _gutters,
    "scenario-three-seals seal": _breaks_a_seal,
}
