// docs/schemas/ against the files that ship, the files that rigcal writes, and the readers themselves.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Ajv } from "ajv";
import { copyOfExample, EXAMPLE, readJson, rigcal } from "./harness.mjs";

const ROOT = dirname(EXAMPLE);
const SCHEMAS = join(ROOT, "docs/schemas");
const ajv = new Ajv({ strictTypes: false });
for (const name of readdirSync(SCHEMAS)) ajv.addSchema(readJson(SCHEMAS, name), name);

/** @type {(schema: string, document: unknown) => boolean} */
const accepts = (schema, document) => ajv.validate(`${schema}.schema.json`, document);

/** @type {(schema: string, ...parts: string[]) => void} */
const assertValid = (schema, ...parts) =>
  assert.ok(accepts(schema, readJson(...parts)), `${join(...parts)}: ${ajv.errorsText()}`);

/** @param {string} folder */
function assertValidSession(folder) {
  assertValid("session", folder, "session.json");
  assertValid("calibration", folder, "truth.json");
  assertValid("calibration", folder, "synth.json");
  for (const capture of readJson(folder, "session.json").captures) assertValid("regions", folder, capture.regions);
}

test("every shipped file is valid", () => {
  for (const [folder, schema] of [["rigs", "rig"], ["patches", "template"], ["rigs/tables", "shadow-strengths"]])
    for (const name of readdirSync(join(ROOT, folder)).filter((entry) => entry.endsWith(".json")))
      assertValid(schema, ROOT, folder, name);
  assertValidSession(EXAMPLE);
});

test("what synth writes is valid", (t) => {
  const folder = join(copyOfExample(t), "drawn");
  const small = ["--size", "480x270", "--studio-size", "240x160", "--samples", "1"];
  rigcal("synth", "-o", folder, ...small, "--burst", "2", "--other-v", "--game-lut", "neutral", "--write-mesh");
  assertValidSession(folder);
  assertValid("mesh-landmarks", folder, "head.landmarks.json");
});

test("what init and fit write is valid", (t) => {
  const folder = copyOfExample(t);
  const { lut } = readJson(folder, "session.json");
  rmSync(join(folder, "session.json"));
  rigcal("init", folder, "--rendered-with", "shipped", "--lut", lut, "--settings", "RT off");
  assertValid("session", folder, "session.json");
  rigcal("fit", folder, "-o", join(folder, "result.json"));
  assertValid("calibration", folder, "result.json");
});

test("every key that a reader lists is in its schema", () => {
  const readers = {
    "json/session_file.c": "session",
    "json/regions_json.c": "regions",
    "json/regions_download.c": "picks",
    "json/patch_file.c": "patches",
    "json/template_file.c": "template",
    "json/classes_file.c": "classes",
    "json/rig_file.c": "rig",
    "json/setup_json.c": "rig",
    "json/setup_json.h": "rig",
    "json/calibration_json.c": "common",
  };
  for (const [file, schema] of Object.entries(readers)) {
    const lists = readFileSync(join(ROOT, "src/formats", file), "utf8").match(/_KEYS[(\s\\A-Z_,]*("[^"]+"[,\s\\]*)+/g);
    const text = readFileSync(join(SCHEMAS, `${schema}.schema.json`), "utf8");
    assert.ok(lists, `${file} lists no keys`);
    for (const key of lists.join().match(/"[^"]+"/g) ?? []) assert.ok(text.includes(key), `${schema} lacks ${key}`);
  }
});

const GAME = join(EXAMPLE, "face/game.png");
const SQUARE = [[0, 0], [1600, 0], [1600, 900], [0, 900]];
const GAME_BYTES = readFileSync(GAME);
const GAME_FRAME = {
  name: "game.png",
  width: GAME_BYTES.readUInt32BE(16), // where a PNG's header has them
  height: GAME_BYTES.readUInt32BE(20),
  sha256: createHash("sha256").update(GAME_BYTES).digest("hex"),
};
const MARKED = readJson(EXAMPLE, "face/regions.json");
const REGIONS = { ...MARKED, game: { ...MARKED.game, frame: GAME_FRAME, boxes: { forehead: [640, 200, 40, 24] }, mask: "auto" } };

/**
 * For each schema: a sound document, the command that reads it, and mistakes that both must refuse.
 * @type {Record<string, {sound: any, command: (file: string) => string[], mistakes: ((it: any) => unknown)[]}>}
 */
const CASES = {
  session: {
    sound: readJson(EXAMPLE, "session.json"),
    command: (file) => ["shares", file],
    mistakes: [
      (it) => delete it.lut,
      (it) => delete it.rendered_with,
      (it) => (it.rendered_with = "shipped"),
      (it) => (it.captures[0].trun = 5),
      (it) => (it.captures[0].turn = "5"),
      (it) => (it.captures[0].game = "face\ngame.png"),
      (it) => (it.captures = []),
      (it) => (it.version = 2),
    ],
  },
  regions: {
    sound: REGIONS,
    command: (file) => ["patches", "--regions", file, GAME],
    mistakes: [
      (it) => (it.game.boxes.forehead[2] = 0),
      (it) => (it.game.mask = SQUARE.slice(2)),
      (it) => (it.game.mask = "automatic"),
      (it) => delete it.game.frame.width,
      (it) => (it.game.frame.sha256 = "12ab"),
      (it) => (it.studio.boxes = {}),
    ],
  },
  picks: {
    sound: { picks: [{ saved: 1.8e12, replaces: GAME_FRAME.sha256, regions: REGIONS }] },
    command: (file) => ["pick", "--game", GAME, "--regions", file, "-o", `${file}.html`],
    mistakes: [(it) => (it.picks[0].saved = "today"), (it) => delete it.picks[0].regions, (it) => (it.picks[0].replaces = "")],
  },
  patches: {
    sound: { units: "fractions", game: { forehead: [0.5, 0.3, 0.02, 0.02] }, comment: "top-left" },
    command: (file) => ["patches", "--patches", file, GAME],
    mistakes: [(it) => delete it.units, (it) => (it.game.forehead[0] = 800), (it) => (it.game = {})],
  },
  classes: {
    sound: { game: { skin: { polygon: SQUARE, seed: [150, 120, 105], stops: 3, tolerance: 0.5 } } },
    command: (file) => ["series", "match", "--lut", "standin-nova", "--classes", file, GAME, GAME],
    mistakes: [(it) => delete it.game.skin.seed, (it) => (it.game.skin.seed_box = [9, 9, 4, 4])],
  },
  calibration: {
    sound: { gains: { Main_Face: 3 }, exposure: 0.53, yawOffset: 10 },
    command: (file) => ["rig", "--calibration", file],
    mistakes: [(it) => delete it.exposure, (it) => (it.gains.Main_Face = -1), (it) => (it.yaw = 10)],
  },
  rig: {
    sound: readJson(ROOT, "rigs/female.json"),
    command: (file) => ["rig", file],
    mistakes: [
      (it) => delete it.lights[0].outer,
      (it) => (it.lights[0].type = "point"),
      (it) => (it.lights[0].lux = 5),
      (it) => (it.lights[0].colour = "red"),
      (it) => (it.lights[0] = { name: "Sun", type: "directional", lux: 3, azimuth: 20 }),
      (it) => (it.fog = { start: 5 }),
    ],
  },
};

for (const [schema, { sound, command, mistakes }] of Object.entries(CASES))
  test(`the ${schema} schema and rigcal agree on sound and wrong files`, (t) => {
    const file = join(copyOfExample(t), "edited.json");
    /** @param {unknown} document */
    const read = (document) => (writeFileSync(file, JSON.stringify(document)), rigcal(...command(file)));
    assert.ok(accepts(schema, sound), ajv.errorsText());
    read({ $schema: `${schema}.schema.json`, ...sound });
    for (const mistake of mistakes) {
      const wrong = structuredClone(sound);
      mistake(wrong);
      assert.ok(!accepts(schema, wrong), `the schema accepts ${mistake}`);
      assert.throws(() => read(wrong), { status: 2 }, `rigcal accepts ${mistake}`);
    }
  });
