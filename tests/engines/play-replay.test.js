// Replays of the route and of traps in `forge play`, in a real browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PlayPage } from "./play-page.js";
import { copyOf, read, scratch, write } from "./support.js";

/** The only small key can be wasted on the west gate. */
const DUNGEON = {
  "forge.toml": `goal = "won"
flags = { won = false }
keys = { small = { spent = true } }`,
  "towns/yard.toml": `size = [15, 10]
arrival = [7, 9]
areas = [
  { terrain = "path", line = [[7, 9], [7, 6]] },
  { terrain = "path", rect = [3, 6, 9, 1] },
  { terrain = "cobble", rect = [3, 1, 2, 6] },
  { terrain = "cobble", rect = [10, 1, 2, 6] },
]
props = [
  { kind = "hedge", line = [[0, 4], [2, 4]] },
  { kind = "hedge", line = [[5, 4], [9, 4]] },
  { kind = "hedge", line = [[12, 4], [14, 4]] },
  { kind = "hedge", line = [[7, 0], [7, 3]] },
  { kind = "tree", at = [[0, 2], [13, 8]] },
  { id = "chest", kind = "chest", at = [7, 5], gives = "small" },
  { id = "west", kind = "gate", at = [3, 4], lock = "small" },
  { id = "east", kind = "gate", at = [10, 4], lock = "small" },
]
entities = [{ id = "boss", kind = "npc", at = [11, 1], solid = true, sets = "won" }]`,
};

const CURRENT_LINE = "#replay-lines [aria-current]";

/**
 * The routes that the server has found.
 * @param {PlayPage} play
 * @param {"route" | "traps"} kind
 */
async function routesOf({ page }, kind) {
  const response = await fetch(new URL(`replays/${kind}.json`, page.url()));
  return (await response.json()).routes;
}

/**
 * A line of a route as the page shows it.
 * @param {{ text: string }} line
 */
function shown({ text }) {
  return text.replaceAll("`", "");
}

/**
 * Plays the replay that is open to its end, at the greatest speed.
 * @param {PlayPage} play
 * @param {any} route
 */
async function playToEnd(play, route) {
  const { length } = route.play.steps;
  await play.page.selectOption("#replay-speed", "16");
  await play.waitForText("#replay-state", `Step ${length} of ${length}.`);
}

test("the route is replayed to the goal, over a ferry", async () => {
  const play = await PlayPage.open(copyOf("tests/every-rule"));
  const { page } = play;
  assert.ok(await page.isHidden("#replay-traps"));
  const [route] = await routesOf(play, "route");
  await page.click("#replay-route");
  await playToEnd(play, route);
  assert.match(await play.text("#goal"), /Goal met/);
  assert.equal(await play.text(CURRENT_LINE), shown(route.lines.at(-1)));
  await play.screenshot("replay-route");
});

test("a replay is paused, stepped, wound to a line, and taken over", async () => {
  const play = await PlayPage.open(write(scratch(), DUNGEON));
  const { page } = play;
  const [route] = await routesOf(play, "route");
  const { length } = route.play.steps;
  await page.click("#replay-route");
  await page.waitForSelector("#replay-play:text('Pause')");
  await play.page.keyboard.press("Space");
  await page.click("#replay-rewind");
  assert.equal(await play.place(), "yard [7, 9]");
  assert.match(await play.text(CURRENT_LINE), /chest/);

  await page.click("#replay-step");
  await page.click("#replay-step");
  assert.equal(await play.place(), "yard [7, 7]");
  assert.equal(await play.text("#replay-state"), `Step 2 of ${length}.`);

  const boss = route.lines.findIndex(({ text }) => text.includes("boss"));
  await page.click(`#replay-lines li:nth-child(${boss + 1}) button`);
  assert.equal(await play.text(CURRENT_LINE), shown(route.lines[boss]));
  assert.doesNotMatch(await play.text("#goal"), /met/);

  // The east gate has been opened, and the walker goes on from there.
  await play.walkTo([11, 1]);
  assert.ok(await page.isHidden("#replay"));
  assert.match(await play.text("#goal"), /Goal met/);
});

test("a world whose only error is a trap is played, and the trap replayed", async () => {
  const root = write(scratch(), DUNGEON);
  const play = await PlayPage.open(root, "--deny-warnings");
  const { page } = play;
  await play.waitForError("error[trap]");
  const [trap] = await routesOf(play, "traps");
  await page.click("#replay-traps");
  await playToEnd(play, trap);
  assert.match(await play.text("#replay-state"), /cannot be undone/);
  assert.match(await play.text("#replay-lines .fatal"), /west/);
  assert.match(await play.text("#notice"), /Opened “west”/);
  await play.screenshot("replay");

  const mended = read(root, "towns/yard.toml").replace(
    'gives = "small"',
    'gives = ["small", "small"]',
  );
  await play.afterNewWorld(() => write(root, { "towns/yard.toml": mended }));
  assert.equal(await play.text("#faults"), "");
  assert.match(await play.text("#notice"), /ends the replay/);
  assert.ok(await page.isHidden("#replay"));
  assert.ok(await page.isHidden("#replay-traps"));
});

const PIT = {
  "forge.toml": "",
  "towns/pit.toml": 'arrival = [0, 0]\nplan = """\n...\nvvv\n...\n"""',
};

test("of several traps any is replayed, and its names stay text", async () => {
  const play = await PlayPage.open(
    write(scratch(), {
      "forge.toml": 'start = "lawn"\ngoal = "won"\nflags = { won = false }',
      "towns/lawn.toml": `size = [5, 2]\narrival = [2, 0]\nentities = [
        { id = "<b>one</b>", kind = "boat", at = [0, 0], to = "rock" },
        { id = "<b>two</b>", kind = "boat", at = [4, 0], to = "reef" },
        { id = "king", kind = "npc", at = [2, 1], sets = "won" },
      ]`,
      "towns/rock.toml": "size = [2, 2]\narrival = [0, 0]",
      "towns/reef.toml": "size = [2, 2]\narrival = [0, 0]",
    }),
  );
  const { page } = play;
  const traps = await routesOf(play, "traps");
  await page.click("#replay-traps");
  const fatalLines = [];
  for (const [index, trap] of traps.entries()) {
    await page.selectOption("#replay-pick", { index });
    await play.waitForText("#replay-title", shown({ text: trap.title }));
    await playToEnd(play, trap);
    fatalLines.push(await play.text("#replay-lines .fatal"));
  }
  assert.match(fatalLines.sort().join(), /<b>one<\/b>.*<b>two<\/b>/);
  assert.equal(await page.locator("b").count(), 0);
});

test("a trap is as severe as in `forge check`, and needs no story", async () => {
  const root = write(scratch(), PIT);
  const play = await PlayPage.open(root);
  const { page } = play;
  await play.waitForError("error[trap]");
  const [trap] = await routesOf(play, "traps");
  await page.click("#replay-traps");
  await playToEnd(play, trap);
  assert.match(await play.place(), /, 2\]$/);

  await play.afterNewWorld(() =>
    write(root, { "forge.toml": "lints = { trap = 'warn' }" }),
  );
  assert.match(await play.text("#faults .warning"), /warning\[trap\]/);
  await play.afterNewWorld(() =>
    write(root, { "forge.toml": "lints = { trap = 'allow' }" }),
  );
  assert.equal(await play.text("#faults"), "");
  assert.ok(await page.isHidden("#story"));
});
