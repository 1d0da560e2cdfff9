"""Compares GitHub's slugs with those of github-slugger, for every character."""

import json
import sys
import unicodedata

from truedoc.document.defined import Title
from truedoc.generators.base.slugs import github, heading_ids

from support.generators import link_node_modules, run_tool

SCRIPT = """\
import fs from "node:fs";
import Slugger, { slug } from "github-slugger";
const { alone, on_a_page } = JSON.parse(fs.readFileSync("titles.json", "utf8"));
const slugger = new Slugger();
fs.writeFileSync("slugs.json", JSON.stringify([alone.map((t) => slug(t)), on_a_page.map((t) => slugger.slug(t))]));
"""
PAGE = ["Notes", "Notes", "Notes 1", "Notes", "Notes-2", "m² & ½", "ΟΔΟΣ", "İstanbul", "🚚 Go", "?", "!", "a\xa0b"]


def test_every_character_and_a_page_of_repeats(tmp_path):
    characters = map(chr, range(sys.maxunicode + 1))
    characters = [each for each in characters if unicodedata.category(each) not in {"Cn", "Cs", "Co"}]
    link_node_modules(tmp_path)
    (tmp_path / "slugs.mjs").write_text(SCRIPT)
    (tmp_path / "titles.json").write_text(json.dumps({"alone": characters, "on_a_page": PAGE}))
    run_tool(tmp_path, "node", "slugs.mjs")
    alone, on_a_page = json.loads((tmp_path / "slugs.json").read_text(encoding="utf-8"))

    assert heading_ids([Title(each, 2, None, each) for each in PAGE], github) == set(on_a_page)
    differing = [(each, real) for each, real in zip(characters, alone, strict=True) if github(each) != real]
    # Its table is of Unicode 13, so it drops the letters, marks and digits that have been added since.
    assert [each for each, real in differing if real or unicodedata.ucd_3_2_0.category(each) != "Cn"] == []
    assert {unicodedata.category(each)[0] for each, _ in differing} <= {"L", "M", "N"}
    assert "No" not in {unicodedata.category(each) for each, _ in differing}
