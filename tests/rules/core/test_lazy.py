from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from rules.core.model.lazy import lazy


class Holder:
    def __init__(self, compute):
        self.compute = compute

    @lazy
    def value(self):
        return self.compute()


def test_even_an_empty_value_is_worked_out_once():
    holder = Holder(iter([None, "again"]).__next__)
    assert [holder.value, holder.value] == [None, None]


def test_two_instances_can_be_worked_out_at_the_same_time():
    both_inside = Barrier(2, timeout=30)
    with ThreadPoolExecutor(2) as threads:
        arrivals = threads.map(lambda holder: holder.value, [Holder(both_inside.wait), Holder(both_inside.wait)])
    assert sorted(arrivals) == [0, 1]
