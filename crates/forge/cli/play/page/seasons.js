// The choice of season. It is kept in the page's address, so that it lasts
// through a reload.

import { create, element, setShown } from "./dom.js";

const select = /** @type {HTMLSelectElement} */ (element("season"));

/** The season's name, or "" for the kit's usual pictures. */
let chosen = new URLSearchParams(location.search).get("season") ?? "";

export function chosenSeason() {
  return chosen;
}

/** @param {string} season */
function choose(season) {
  chosen = season;
  select.value = season;
  const address = new URL(location.href);
  if (season) {
    address.searchParams.set("season", season);
  } else {
    address.searchParams.delete("season");
  }
  history.replaceState(null, "", address);
}

/**
 * Offers a world's seasons, if it has any. A choice that is not among them is
 * dropped.
 * @param {string[]} seasons
 */
export function offerSeasons(seasons) {
  const usual = seasons.includes("summer") ? "usual" : "summer";
  select.replaceChildren(
    create("option", { value: "" }, usual),
    ...seasons.map((season) => create("option", { value: season }, season)),
  );
  setShown("seasons", seasons.length > 0);
  choose(seasons.includes(chosen) ? chosen : "");
}

/** Goes on to the next season, and from the last back to the usual pictures. */
export function turnSeason() {
  const { options, selectedIndex } = select;
  choose(options[(selectedIndex + 1) % options.length].value);
}

// After a choice with the mouse, the arrow keys move the walker again.
let isClicked = false;
select.addEventListener("pointerdown", () => {
  isClicked = true;
});
select.addEventListener("blur", () => {
  isClicked = false;
});
select.addEventListener("change", () => {
  choose(select.value);
  if (isClicked) {
    select.blur();
  }
});
