// A ship that is killed, or whose disk fails, at each of its calls to the system in turn. strace makes the faults.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { binary, forge, scratch } from "./support.js";

const MINE = "painted by hand";

function tree(root, top) {
  const found = fs.existsSync(path.join(root, top)) ? fs.readdirSync(path.join(root, top), { recursive: true }) : [];
  const files = found.filter((file) => fs.statSync(path.join(root, top, file)).isFile());
  return Object.fromEntries(files.sort().map((file) => [file, fs.readFileSync(path.join(root, top, file), "latin1")]));
}

/** A project whose next ship replaces, adds, renames, deletes and rescues files; and `out` before and after that. */
function pending() {
  const root = scratch();
  const write = (file, text) => fs.writeFileSync(path.join(root, file), text);
  forge(root, "init");
  for (const name of ["gone", "Loft"]) write(`interiors/${name}.toml`, "size = [7, 6]");
  forge(root, "ship", "--message-format", "json");
  fs.rmSync(path.join(root, "interiors/gone.toml"));
  fs.renameSync(path.join(root, "interiors/Loft.toml"), path.join(root, "interiors/loft.toml"));
  write("forge.toml", "exports = ['tiled']\natlas = { columns = 8 }\nlints = { unused-map = 'allow' }");
  write("out/maps/home.png", MINE);
  write("out/maps/home.png.import", "the engine's");
  const clean = scratch();
  fs.cpSync(root, clean, { recursive: true });
  forge(clean, "ship", "--message-format", "json");
  return { root, before: tree(root, "out"), after: tree(clean, "out") };
}

/** Ships with a fault at the first call of a kind, then the second, and so on, and counts the faults. */
function atEachCall(calls, fault, check) {
  const { root, before, after } = pending();
  const [copy, log] = [path.join(scratch(), "copy"), path.join(scratch(), "log")];
  let count = 0;
  for (const call of calls) {
    for (let nth = 1; ; nth++, count++) {
      fs.rmSync(copy, { recursive: true, force: true });
      fs.cpSync(root, copy, { recursive: true });
      const strace = ["-f", "-o", log, "-e", `trace=${call}`, "-e", `inject=${call}:${fault}:when=${nth}`];
      const { status, stderr } = spawnSync("strace", [...strace, binary, "-q", "ship"], { cwd: copy, env: { ...process.env, RAYON_NUM_THREADS: "1" } });
      if (!/INJECTED|killed by/.test(fs.readFileSync(log, "utf8"))) break;
      const where = `${call} ${nth}: ${stderr}`;
      check({ status, out: tree(copy, "out"), before, after, where });
      forge(copy, "ship", "--message-format", "json");
      assert.deepEqual(tree(copy, "out"), after, where);
      const rescued = Object.entries(tree(copy, "rescued"));
      assert.deepEqual(rescued.map(([, text]) => text), [MINE], where);
    }
  }
  return count;
}

const [RENAME, MKDIR] = ["/^rename", "/^mkdir"];

test("after a kill every file is whole, and the next ship leaves what a clean one would", (t) => {
  const kills = atEachCall(["openat", "read", "statx", "write", "close", RENAME, MKDIR, "/^unlink"], "signal=KILL", ({ out, before, after, where }) => {
    const whole = new Set([...Object.values(before), ...Object.values(after)]);
    for (const [file, text] of Object.entries(out)) assert.ok(file.startsWith(".staging") || whole.has(text), `${file} at ${where}`);
    if (out["manifest.json"] !== before["manifest.json"]) for (const file in after) assert.equal(out[file], after[file], where);
  });
  t.diagnostic(`${kills} kills`);
  assert.ok(kills >= 200);
});

test("a write, a move or a new folder that fails leaves the output as it was", (t) => {
  const failures = atEachCall(["write", RENAME, MKDIR], "error=ENOSPC", ({ status, out, before, after, where }) => {
    // The cache and the report come after the output, and do not undo it.
    if (status === 0 || out["manifest.json"] === after["manifest.json"]) assert.deepEqual(out, after, where);
    else assert.deepEqual([status, out], [2, before], where);
  });
  t.diagnostic(`${failures} failures`);
  assert.ok(failures >= 50);
});
