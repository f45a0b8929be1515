// Sending commands. A form or a button with `data-command` sends it, with the form's values. Around it:
//   data-question   the question that it answers         data-when="later"  queue it instead
//   data-for-all    one command for each of these ids    data-shared        the ticked companions do the same
//   data-group      a `set` goes to the whole group      data-ruling        the values amend a player's request
//   data-confirm    a question to ask first              data-warning       the same, if the order is not harmless
//   data-own        the fields that companions leave out data-first         what is queued before the command
//   data-ticks      those that the `data-alike` keep     data-one-of        boxes that exclude each other
import { companionsIn, untickCompanions } from "./companions.js";
import { markFaults, valuesOf } from "./forms.js";
import { confirmed, dialog, hideToast, toast } from "./overlays.js";
import { get, post } from "./requests.js";
import { base, refreshDialog, release, show } from "./screen.js";

// A second click this soon is a double click, and would land on the next fighter's button.
const DOUBLE_CLICK_MS = 350;
const ANSWER_MS = 30000;
const words = document.getElementById("screen").dataset;
let lastClick = { time: -Infinity };
let unanswered = {};

const freshId = () => crypto.getRandomValues(new Uint32Array(4)).join("-"); // randomUUID needs a secure context.

export function commandOf(source, submitter = null) {
  const command = JSON.parse(source.dataset.command);
  if (!source.elements) return command;
  const values = valuesOf(source, command, submitter);
  const dice = [...source.querySelectorAll("[data-dice]")].find(({ value }) => value.trim());
  // A phone's keypad has no space, and may have a point for its only separator.
  if (dice) return { ...command, text: dice.value.replaceAll(".", " "), as_total: dice.dataset.dice === "total" };
  return values;
}

function orderOf(source, submitter) {
  const around = (name) => source.closest(`[data-${name}]`);
  const question = around("question")?.dataset.question;
  if ("ruling" in source.dataset) {
    const blanks = Object.fromEntries([...source.elements].filter(({ name }) => name).map(({ name }) => [name, null]));
    return { commands: [JSON.parse(source.dataset.command)], question, changes: { ...blanks, ...valuesOf(source) } };
  }
  const command = commandOf(source, submitter);
  if (source.dataset.forAll) return { commands: JSON.parse(source.dataset.forAll).map((who) => ({ ...command, who })) };
  if (around("group")?.querySelector("[data-whole-group]:checked")) {
    return { commands: JSON.parse(around("group").dataset.group).map((target) => ({ ...command, target })) };
  }
  if (around("when")) {
    const first = around("when").querySelector("[data-first]")?.value;
    return { commands: first ? [JSON.parse(first), command] : [command], when: "later" };
  }
  const companions = "shared" in source.dataset ? companionsIn(around("question")) : [];
  if (!companions.length) return { commands: [command], question };
  const own = JSON.parse(source.dataset.own ?? "[]");
  const theirs = [...companions].flatMap(({ dataset }) => {
    const ticks = "alike" in dataset ? JSON.parse(source.dataset.ticks ?? "[]") : [];
    const shared = Object.fromEntries(Object.entries(command).filter(([name]) => !own.includes(name) || ticks.includes(name)));
    const prelude = "noPrelude" in source.dataset ? [] : JSON.parse(dataset.prelude);
    return [...prelude, shared].map((one) => ({ ...one, who: dataset.companion }));
  });
  return { commands: [command, ...theirs], question, when: "together" };
}

// Whether to go on with an order given from this element, once any question about it has been asked.
export async function meant(source, commands) {
  let warning = "harmless" in source.dataset ? null : source.closest("[data-warning]")?.dataset.warning;
  // The rules tell whether these very commands lose it. If they cannot, it is safer to ask.
  if (warning) ({ question: warning } = await post(`${base}/loss`, { commands }).catch(() => ({ question: warning })));
  const question = source.dataset.confirm ?? warning;
  return !question || confirmed(question);
}

export async function send(order, form = null) {
  if (document.body.dataset.sending) return;
  document.body.dataset.sending = "yes";
  // If no answer came, the same order goes again under the same id, and is played once at most.
  const text = JSON.stringify(order);
  const id = unanswered.text === text ? unanswered.id : freshId();
  unanswered = { text, id };
  try {
    const reply = await post(`${base}/orders`, { id, ...order }, AbortSignal.timeout(ANSWER_MS));
    hideToast();
    played(order, form);
    show(reply);
  } catch (error) {
    if (!error.offline) unanswered = {};
    if (error.code === "unlikely_sum") return askIfSure(error.message, order, form);
    if (form) markFaults(form, error.faults);
    const forced = { ...order, commands: order.commands.map((command) => ({ ...command, force: true })) };
    toast(error.message, {
      action: error.forceable && !document.body.dataset.seat && (() => send(forced, form)),
      whenBack: (signal) => whatBecameOf(id, order, form, signal),
    });
  } finally {
    delete document.body.dataset.sending;
  }
}

async function askIfSure(question, order, form) {
  hideToast();
  // Before asking: the field has the focus back, and takes keys, before the answer gets here.
  [...(form?.querySelectorAll("[data-dice]") ?? [])].find(({ value }) => value)?.select();
  if (await confirmed(question)) send({ ...order, commands: order.commands.map((command) => ({ ...command, sure: true })) }, form);
}

function played(order, form) {
  unanswered = {};
  if (order.when === "together") untickCompanions();
  if (!form) return;
  release(form);
  markFaults(form);
  form.closest("details.unfolds")?.removeAttribute("open");
  if ("closes" in form.dataset) dialog.close();
}

async function whatBecameOf(id, order, form, signal) {
  const receipt = await get(`${base}/receipt?id=${id}`, signal);
  if (receipt.played && unanswered.id === id) played(order, form);
  show(await get(`${base}/screen`, signal));
  return receipt.played ? [words.played, { brief: true }] : [words.notPlayed, { action: () => send(order, form), label: words.resend }];
}

// The order is read before any question is asked about it: the screen may change meanwhile.
async function sendFrom(source, submitter) {
  const order = orderOf(source, submitter);
  if (await meant(source, order.commands)) send(order, source.elements ? source : null);
}

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    if (!button?.closest("[data-command], [data-question]") || !event.detail) return;
    const repeats = button.matches('[data-key="z"], [data-key="y"]');
    const doubled = !repeats && event.detail > 1 && event.timeStamp - lastClick.time < DOUBLE_CLICK_MS;
    lastClick = { time: event.timeStamp };
    if (doubled) (event.preventDefault(), event.stopPropagation());
  },
  { capture: true },
);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-command], button[data-commands]");
  if (button?.dataset.commands) (dialog.close(), send({ commands: JSON.parse(button.dataset.commands), question: button.closest("[data-question]")?.dataset.question }));
  else if (button) sendFrom(button);
  const shift = target.closest("[data-shift]");
  const row = shift?.closest("li");
  if (shift?.dataset.shift === "up") row.previousElementSibling && row.after(row.previousElementSibling);
  else if (shift) row.nextElementSibling && row.before(row.nextElementSibling);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.command) return;
  event.preventDefault();
  const readings = "oneReading" in form.dataset ? [...form.querySelectorAll("input")] : [];
  if (readings.length && !readings.some(({ value }) => value.trim())) return readings[0].focus();
  sendFrom(form, event.submitter);
});

document.addEventListener("input", ({ target }) => {
  if (target.dataset.oneOf && target.checked) {
    for (const other of target.form.elements) if (other !== target && other.dataset.oneOf === target.dataset.oneOf) other.checked = false;
  }
  if (target.form && "oneReading" in target.form.dataset) {
    for (const other of target.form.querySelectorAll("input")) if (other !== target) other.value = "";
  }
});

document.addEventListener("posted", ({ target, detail: reply }) => {
  if (target.elements && (reply.refresh || (reply.screen && target.closest("#screen, [data-live]")))) release(target);
  if (reply.screen) show(reply);
  if (reply.refresh) refreshDialog();
});
