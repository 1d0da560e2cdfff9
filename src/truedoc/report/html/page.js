"use strict";
const byId = (id) => document.getElementById(id);
const places = [...document.querySelectorAll(".place")];
const holders = [...document.querySelectorAll("#findings details, article, .shelf")];
const tallies = [...document.querySelectorAll(".shelf small")];
const claims = [...document.querySelectorAll("#unknown li")];
const choices = ["family", "rule", "severity"].map(byId);
const path = byId("path");
// A clicked square means that one file; typed text means any path that holds it.
let square = null;

function filter() {
  const part = path.value.trim().toLowerCase();
  for (const item of [...places, ...claims]) {
    const facts = item.closest("[data-path]").dataset;
    const inPath = square ? facts.path === square.dataset.path : facts.path.toLowerCase().includes(part);
    item.hidden = !inPath || choices.some((choice) => choice.value && facts[choice.id] !== choice.value);
  }
  // A cause stays for as long as one of its places does.
  for (const holder of holders) holder.hidden = !holder.querySelector(".place:not([hidden])");
  const shown = places.filter((place) => !place.hidden).length;
  byId("count").textContent = `${shown.toLocaleString("en")} of ${places.length.toLocaleString("en")}`;
  for (const tally of tallies) tally.hidden = shown < places.length;
  byId("empty").hidden = shown > 0;
}

function choose(next) {
  square?.classList.remove("chosen");
  square = next;
  square?.classList.add("chosen");
}

for (const choice of choices) choice.addEventListener("change", filter);
path.addEventListener("input", () => {
  choose(null);
  filter();
});
byId("clear").addEventListener("click", () => {
  for (const control of [...choices, path]) control.value = "";
  choose(null);
  filter();
});
byId("picture").addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  choose(target === square ? null : target);
  path.value = square ? square.dataset.path : "";
  filter();
});
byId("skip").addEventListener("click", () => choices[0].focus());
byId("skip").hidden = byId("filters").hidden = false;
filter();
