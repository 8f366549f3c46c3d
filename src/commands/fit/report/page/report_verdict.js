// The first screen: the verdict, its reasons, whether the table may be pasted, and what to do next.
import { byId, make } from "../../../../output/page/dom.js";
import { counted, figures, percent, record, standIn } from "./report_data.js";
import { fill, svg } from "./report_draw.js";

const STUDIO_SOURCE = "projects/xf-studio/authoring/src/creator-lighting.ts";
const { handout } = figures;

/** @param {string} text */
const code = (text) => make("code", { className: text.startsWith("--") ? "option" : "" }, text);
/** @param {(Node | string)[]} words */
const paragraph = (...words) => make("p", {}, ...words);
/** Keeps a number with its per cent sign. @param {string} text */
const unbroken = (text) => text.replaceAll(" %", "\u00a0%");

function showErrors() {
  const longest = Math.max(record.rms.before, record.rms.after, 0.1);
  for (const [stage, label] of /** @type {const} */ ([["before", "Old table"], ["after", "New table"]])) {
    const bar = svg("rect", { class: stage, width: `${(100 * record.rms[stage]) / longest}%`, height: 22, rx: 3 });
    fill("rms", make("span", {}, label), svg("svg", { class: "strip", "aria-hidden": "true" }, bar), make("b", {}, percent(record.rms[stage])));
  }
}

function reasons() {
  const missed = Object.entries(record.expected ?? {}).flatMap(([name, held]) => (held ? [] : [name]));
  const { before, after } = record.held_out;
  const good = [
    Object.keys(record.intervals).length
      ? "Each fitted value has a narrow interval, and nothing in the pictures contradicts the session."
      : "Nothing was left free to fit, and nothing in the pictures contradicts the old table.",
    ...(after === null ? [] : [`On patches of the face that were kept out of the fit, with skin and shading set aside, the error goes from ${percent(before)} to ${percent(after)}.`]),
  ];
  return [
    ...(missed.length ? [`The table of --expect lies outside the interval of ${missed.join(", ")}.`] : []),
    ...(record.causes.length ? record.causes.map((cause) => unbroken(cause.why)) : good),
  ];
}

function nextSteps() {
  const cures = [...new Set(record.causes.map((cause) => cause.cure))];
  if (handout.offer === "poor") return cures;
  if (handout.offer === "unexpected") return ["Check that the expected table belongs to these captures. If you do not need it, fit again without --expect.", ...cures];
  const use = handout.updated ? "" : handout.offer === "table" ? "paste the table, " : "fit again with --update, ";
  return [...cures, `${cures.length ? "Meanwhile," : "Now"} ${use}open the Studio and compare its V with the game’s.`];
}

/** A heading that answers whether the table may be pasted, and what goes under it. @returns {[string, ...HTMLElement[]]} */
function pastingAdvice() {
  const source = code(handout.source || STUDIO_SOURCE);
  if (handout.offer === "poor" || handout.offer === "unexpected")
    return ["No table to paste", paragraph("Keep the table that the Studio has. ", record.settings.studio_method
      ? "The values below are only for comparing with the Studio’s records."
      : "The values and faces below are there to help you find the cause.")];
  const lost = Object.entries(handout.lost).map(([name, [kept, inFit]]) => `${name} ${kept} (the fit took it to be ${inFit})`).join(", ");
  if (handout.updated)
    return ["No need to paste", paragraph(code("--update"), " has put the fitted values into ", source, ".",
      lost && ` It kept what was not fitted, which pasting would lose: ${lost}.`)];
  if (lost)
    return ["Use --update, and do not paste", paragraph(source, ` has values that were not fitted, and that pasting would lose: ${lost}.`),
      paragraph("Run the same command with ", code("--update"), " and the Studio’s folder. It changes only the fitted values.")];
  const old = { none: "those of no calibration at all, as rigcal was shown no table", shipped: "those that the Studio ships" }[handout.old_table ?? ""]
    ?? `those of ${handout.old_table ?? "the session"}`;
  return [record.verdict === "good" ? "You may paste this table" : "You may paste this table, as a rough one",
    paragraph("It replaces ", code("CREATOR_CALIBRATION"), " in ", source, handout.source ? ". " : " of the Studio’s source. ",
      `Values that were not fitted are ${old}. To keep any that you have tuned since, and the table’s comments, run the same command with `,
      code("--update"), " and the Studio’s folder.")];
}

function showFacts() {
  const standIns = [...new Set(record.captures.map((_, c) => standIn(c)))].join(", ");
  const facts = [
    ["Evidence", `${counted(record.captures.length, "capture")}, ${record.cells} ${record.settings.studio_method ? "boxes" : "cells of skin"}`, "#captures"],
    ["V is drawn from", standIns, "#faces"],
    ...(record.notes.length ? [["Also read", counted(record.notes.length, "note"), "#noted"]] : []),
  ];
  fill("facts", ...facts.map(([name, text, href]) => make("div", {}, make("dt", {}, name), make("dd", {}, make("a", { href }, text)))));
}

async function copyTable() {
  const [table, button] = [byId("table", HTMLElement), byId("copy", HTMLButtonElement)];
  try {
    await navigator.clipboard.writeText(table.textContent ?? "");
    button.textContent = "Copied ✓";
  } catch {
    getSelection()?.selectAllChildren(table);
    button.textContent = "Selected: press Ctrl+C";
  }
  setTimeout(() => (button.textContent = "Copy"), 3000);
}

export function showVerdict() {
  fill("fitted", record.calibration.fitted?.split("; Studio frames")[0].replace(", rigcal:", " ·") ?? "");
  const summary = byId("summary", HTMLElement);
  summary.textContent = unbroken(summary.textContent ?? "");
  showErrors();
  fill("why", ...reasons().map((text) => make("li", {}, text)));
  fill("next", ...nextSteps().map((text) => make("li", {}, text)));
  const [heading, ...advice] = pastingAdvice();
  byId("may-paste", HTMLElement).textContent = heading;
  fill("where", ...advice);
  Object.assign(byId("copy", HTMLButtonElement), { hidden: handout.offer !== "table", onclick: copyTable });
  if (handout.offer === "unexpected") document.body.dataset.verdict = "poor";
  showFacts();
}
