import configparser
import random

from truedoc.syntax.data.ini import parse_ini
from truedoc.text import Fragment, Source

LINES = ["k{} = 1", "k{}: a = b", "k{} =", "  k{} = 2", "    more{}", "# k{} = 1", "; k{}", "", "[s{}]", " [s{}:a b]"]


def test_sections_and_keys_are_those_of_configparser():
    chance, compared = random.Random(1), 0
    for _ in range(300):
        text = "[top]\n" + "".join(chance.choice(LINES).format(number) + "\n" for number in range(8))
        real = configparser.ConfigParser()
        try:
            real.read_string(text)
        except configparser.Error:
            continue
        root = parse_ini(Fragment.of(Source("shop.ini", text)))
        read = {section.name: [each.name for each in section.value.entries] for section in root.entries}
        assert read == {name: list(real[name]) for name in real.sections()}, text
        compared += 1
    assert compared > 100
