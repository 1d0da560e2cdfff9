"""Compares the options that truedoc reads from getopt, optparse and `@hydra.main` with what the real libraries take."""

import itertools

import pytest
from hydra._internal.utils import get_args_parser

from support.command_lines import faults_of, program_from, really_accepts

GETOPT = """
import getopt, sys
try:
    getopt.{function}(sys.argv[1:], "vo:", ["verbose", "output=", "outlet="])
except getopt.GetoptError:
    sys.exit(2)
"""
OPTPARSE = """
import optparse
parser = optparse.OptionParser()
parser.add_option("-v", "--verbose", action="store_true")
parser.add_option("-o", "--output")
parser.add_option("--outlet")
parser.parse_args()
"""
SOURCES = {name: GETOPT.format(function=name) for name in ("getopt", "gnu_getopt")} | {"optparse": OPTPARSE}
HYDRA = """
import hydra
@hydra.main(version_base=None)
def main(config): ...
main()
"""
WORDS = ["-v", "-vo", "-x", "-ofile", "--verb", "--out", "--output", "--output=a", "--verbose=1", "--size", "apple"]


@pytest.mark.parametrize("library", SOURCES)
def test_refuses_most_of_what_the_library_does_and_nothing_else(library, tmp_path):
    source = SOURCES[library]
    program = program_from(tmp_path, source)
    lines = [list(words) for words in itertools.product(WORDS, repeat=2)]
    refused = [words for words in lines if not really_accepts(source, words)]
    caught = [words for words in lines if faults_of(program, words)]
    assert [words for words in caught if words not in refused] == []
    assert len(caught) > len(refused) * 0.8


def test_knows_each_of_hydras_options(tmp_path):
    root = program_from(tmp_path, HYDRA).root
    known = {name for option in root.options for name in option.names}
    assert known == set(get_args_parser()._option_string_actions)
