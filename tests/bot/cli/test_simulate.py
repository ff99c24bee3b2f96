SHORT = ("simulate", "ghost-legions", "--json", "--seed=1", "--option=tutorial")


def test_a_policy_against_itself_wins_each_deal_from_one_side_and_loses_it_from_the_other(veilpost):
    report = veilpost(*SHORT, "--games=4", "--against=sensible").json
    assert (report["finished"], report["wins"], report["losses"]) == (4, 2, 2)


def test_the_wins_are_those_of_the_policy_whichever_seat_it_has(veilpost):
    report = veilpost(*SHORT, "--games=4", "--policy=expert", "--against=random").json
    assert (report["wins"], report["losses"]) == (4, 0)
