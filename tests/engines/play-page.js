// The page of `forge play` in Chromium, with ways to walk it as a user does.
import path from "node:path";
import { PNG } from "pngjs";
import { browse, serve } from "./support.js";

export class PlayPage {
  /**
   * Starts `forge play` in a project, and waits for the walker to stand in it.
   */
  static async open(root, ...args) {
    const page = await browse();
    page.setDefaultTimeout(20_000);
    const address = await serve(root, ...args);
    // The server builds once more as it starts to watch. That must not be taken
    // for a test's own save.
    await fetch(new URL("news.json?1", address));
    await page.goto(address);
    const play = new PlayPage(page);
    await play.#attach();
    return play;
  }

  constructor(page) {
    this.page = page;
  }

  /** Makes the modules of a page that has just loaded known to the test. */
  async #attach() {
    await this.page.evaluate(async () => {
      window.main = await import("./main.js");
      window.frame = await import("./frame.js");
    });
    await this.#waitUntilStill();
    // The panels load last, and move the map aside when they first show.
    await this.page.evaluate(async () => {
      await import("./story-panel.js");
      await import("./replay-panel.js");
    });
    await this.#waitForFrame();
  }

  async reload() {
    await this.page.reload();
    await this.#attach();
  }

  async #waitUntilStill() {
    await this.page.waitForFunction(() => {
      const { game } = window.main;
      return game && !game.isBusy && game.plan.length === 0;
    });
  }

  /** Waits until a whole frame has been drawn. */
  async #waitForFrame() {
    await this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    });
  }

  /** The map and cell that the header shows, once the walker stands still. */
  async place() {
    await this.#waitUntilStill();
    await this.#waitForFrame();
    return this.page.textContent("#place");
  }

  /** Where the middle of a cell is on the page. */
  middleOf(cell) {
    return this.page.evaluate(([column, row]) => {
      const { game } = window.main;
      const canvas = document.querySelector("canvas");
      const zoom = document.querySelector("#zoom").valueAsNumber;
      const view = window.frame.camera(
        game,
        Math.ceil(canvas.width / zoom),
        Math.ceil(canvas.height / zoom),
      );
      const x = ((column + 0.5) * game.level.tile - view.x) * zoom;
      const y = ((row + 0.5) * game.level.tile - view.y) * zoom;
      const { top } = canvas.getBoundingClientRect();
      return { x: Math.floor(x), y: Math.floor(top + y) };
    }, cell);
  }

  async hover(cell) {
    const { x, y } = await this.middleOf(cell);
    await this.page.mouse.move(x, y);
  }

  async click(cell) {
    await this.#waitForFrame();
    const { x, y } = await this.middleOf(cell);
    await this.page.mouse.click(x, y);
  }

  /** Clicks a cell, and gives the place where the walk ends. */
  async walkTo(cell) {
    await this.click(cell);
    return this.place();
  }

  /** Taps a key, and gives the place where the step ends. */
  async press(key) {
    await this.page.keyboard.press(key);
    return this.place();
  }

  /** Puts the walker down on a cell, to spare a test the walk there. */
  async putOn(cell) {
    await this.putIn(undefined, cell);
  }

  /** The same for a cell of another map. */
  async putIn(map, cell) {
    await this.#waitUntilStill();
    await this.page.evaluate(
      async ({ map, cell: [x, y] }) => {
        const { game } = window.main;
        const level = await game.loader.level(map ?? game.level.name);
        const walker = game.walker.clone();
        walker.arrive(level, { x, y, height: level.heights?.[y][x] ?? "0" });
        game.show(walker);
      },
      { map, cell },
    );
  }

  /**
   * The text of an element, once the walker stands still.
   * @param {string} selector
   */
  async text(selector) {
    await this.place();
    return this.page.innerText(selector);
  }

  /**
   * Taps a key, and gives the notice that it brings.
   * @param {string} key
   */
  async noticeAfter(key) {
    await this.page.evaluate(() => window.main.game.host.say(""));
    await this.page.keyboard.press(key);
    return this.text("#notice");
  }

  /** Each thing that is offered, after the key that uses it. */
  async hints() {
    await this.place();
    const texts = await this.page.locator("#hints button").allTextContents();
    return texts.map((text) => `${text[0]} ${text.slice(1)}`);
  }

  /**
   * @param {string} flag
   * @param {boolean} value
   */
  async setFlag(flag, value) {
    await this.page.setChecked(`#flag-values [name="${flag}"]`, value);
    await this.place();
  }

  /**
   * @param {string} key
   * @param {number} count
   */
  async setKey(key, count) {
    await this.page.fill(`#key-values [name="${key}"]`, String(count));
    await this.press("Escape");
  }

  /** What the panel shows of the flags that are true and the keys that are held. */
  async values() {
    await this.place();
    const all = await this.page.$$eval("#values li input", (fields) =>
      fields.map((field) => [field.name, field.checked || field.valueAsNumber]),
    );
    return Object.fromEntries(all.filter(([, value]) => value));
  }

  /**
   * Saves something, and waits for the page to play the new world.
   * @param {() => void} save
   */
  async afterNewWorld(save) {
    await this.page.evaluate(() => {
      window.isNew = false;
      addEventListener("world", () => (window.isNew = true), { once: true });
    });
    save();
    await this.page.waitForFunction(() => window.isNew);
  }

  async setHour(hour) {
    await this.page.fill("#hour", String(hour));
  }

  async showOverlays(isShown) {
    for (const checkbox of ["#letters", "#heights", "#reach"]) {
      await this.page.setChecked(checkbox, isShown);
    }
  }

  /** Waits until the walker's map has a letter on a cell. */
  async waitForLetter([x, y], letter) {
    await this.page.waitForFunction(
      (wanted) =>
        window.main.game.level.letters[wanted.y][wanted.x] === wanted.letter,
      { x, y, letter },
    );
  }

  /** Waits until an element holds some text, exactly as it is given. */
  async waitForText(selector, text) {
    await this.page.waitForFunction(
      (wanted) =>
        document
          .querySelector(wanted.selector)
          .textContent.includes(wanted.text),
      { selector, text },
    );
  }

  async waitForError(text) {
    await this.page.waitForSelector(`#faults .error:has-text("${text}")`);
  }

  /** Waits until the middle of a cell has a colour, given as 0xRRGGBBAA. */
  async waitForColor(cell, color) {
    const { x, y } = await this.middleOf(cell);
    await this.page.waitForFunction(
      (wanted) => {
        const canvas = document.querySelector("canvas");
        const { top } = canvas.getBoundingClientRect();
        const { data } = canvas
          .getContext("2d")
          .getImageData(wanted.x, wanted.y - top, 1, 1);
        return new DataView(data.buffer).getUint32(0) === wanted.color;
      },
      { x, y, color },
    );
  }

  /**
   * A picture of the page. It is also kept, under `name`, in the folder that
   * `SHOTS` names.
   */
  async screenshot(name) {
    await this.#waitForFrame();
    const folder = process.env.SHOTS;
    const options = folder ? { path: path.join(folder, `${name}.png`) } : {};
    return PNG.sync.read(await this.page.screenshot(options));
  }
}
