// The fit's report. It lays out what rigcal computed, and computes nothing but places on the page.
import { byId, make } from "../../../../output/page/dom.js";
import { showSetAside } from "./report_aside.js";
import { counted, figures, fixed, percent, record, standIn } from "./report_data.js";
import { dataTable, fill, intervalStrip } from "./report_draw.js";
import { showFaces } from "./report_faces.js";
import { showRig } from "./report_rig.js";
import { showShares } from "./report_shares.js";
import { showValues } from "./report_values.js";
import { showVerdict } from "./report_verdict.js";
import { showYaw } from "./report_yaw.js";

function showNotes() {
  byId("noted", HTMLElement).hidden = record.notes.length === 0;
  fill("notes", ...record.notes.map((note) => make("li", {}, note)));
}

function showComparison() {
  if (!record.compare) return;
  const { summary, models } = record.compare;
  const range = [0, 1.05 * Math.max(...models.map((rival) => rival.error + rival.behind_sd))];
  byId("compare", HTMLElement).hidden = false;
  fill("compare-summary", summary);
  fill("rivals", dataTable([["Model", ""], ["Error", "number"], ["", "number"], ["Behind the best", "number"], ["", "plot"]],
    models.map(({ model, error, behind, behind_sd: sd, tied_with_best: tied }, i) => ({
      className: i === 0 || tied ? "" : "idle",
      cells: [model, percent(error, 2), i === 0 ? "best" : tied ? "tied" : "", i === 0 ? "" : `${fixed(100 * behind, 2)} ± ${percent(sd, 2)}`,
        intervalStrip(range, { value: error, interval: [Math.max(error - sd, 0), error + sd] })],
    }))));
}

function showCaptures() {
  const headings = ["Turn", "Metres", "Cells", "Covered", "Clipped", "Skin level", "Skin tint, RGB", "Left out", "All cells"];
  const rows = record.captures.map((capture, c) => ({
    cells: [capture.name, `${fixed(capture.turn, 1)}°`, fixed(capture.cropped ? null : capture.solved_distance, 2),
      `${figures.captures[c].cell_count}`, percent(capture.strands), percent(capture.clipped), fixed(capture.level, 3),
      capture.tint.map((part) => fixed(part, 2)).join(" "), percent(capture.left_out?.error), percent(figures.captures[c].rms), standIn(c)],
  }));
  const numbers = headings.map((heading) => /** @type {[string, string]} */ ([heading, "number"]));
  fill("capture-table", dataTable([["Capture", ""], ...numbers, ["V is drawn from", ""]], rows));
}

function showInputs() {
  /** @type {typeof record.settings} */
  const settings = { rigcal: record.rigcal, ...record.settings };
  for (const [name, value] of Object.entries(settings)) {
    const text = Array.isArray(value) ? value.join(", ") : value === true ? "yes" : value;
    if (text) fill("settings", make("dt", {}, name), make("dd", {}, text));
  }
  fill("input-count", `SHA-256 of ${counted(record.inputs.length, "file")}`);
  for (const { file, sha256 } of record.inputs) fill("hashes", make("li", {}, make("span", {}, file), make("code", { className: "muted" }, sha256)));
}

showVerdict();
showNotes();
showValues();
showFaces();
showSetAside();
showComparison();
showCaptures();
showInputs();
showShares();
showYaw();
showRig();
