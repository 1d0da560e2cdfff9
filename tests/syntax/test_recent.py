from truedoc.syntax.python.recent import Recent
from truedoc.text import Source


def calls_for(sizes, order):
    sources = [Source(str(number), "x" * size) for number, size in enumerate(sizes)]
    made = []
    recent = Recent(lambda source: made.append(int(source.path)), most_characters=100)
    for number in order:
        recent(sources[number])
    return made


def test_what_fits_is_made_once():
    assert calls_for([5] * 20, [*range(20)] * 2) == [*range(20)]


def test_the_result_that_was_used_longest_ago_makes_room():
    assert calls_for([10] * 11, [*range(10), 0, 10, 0, 1]) == [*range(11), 1]


def test_two_revisions_of_a_huge_module_do_not_push_each_other_out():
    assert calls_for([1000, 1000], [0, 1, 0, 1]) == [0, 1]
