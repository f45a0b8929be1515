// A button that has just appeared under the pointer takes no click for a moment: it was meant for something else.
const SETTLE_MS = 800;
const SECOND_TAP = { ms: 1500, pixels: 30 };
const BUTTONS = [
  "button[data-command]",
  "button[data-post]",
  "form[data-command] button:not(.why)",
  "#confirm button",
  "[data-toast-action]",
].join();

const settling = new Map();
let timer;
let pointer = null;
let pressed = { time: -Infinity };

const buttons = () => [...document.querySelectorAll(BUTTONS)];
const commandOf = (button) => button.closest("[data-command]")?.dataset.command;

// By what it does, since a new screen reuses the old one's elements.
function nameOf(button) {
  const form = button.form?.getAttribute("id");
  return `${button.dataset.command ?? form} ${button.dataset.post} ${button.value} ${button.closest("section")?.id}`;
}

function describe(button) {
  if (!button) return {};
  const question = button.closest("[data-question]")?.dataset.question;
  return { name: nameOf(button), question, verb: JSON.parse(commandOf(button) ?? "{}").do ?? button.dataset.post };
}

const underPointer = () => describe(pointer && document.elementFromPoint(pointer.x, pointer.y)?.closest(BUTTONS));

// A held button is no event's target, so it is found by its place.
const heldUnderPointer = () =>
  [...document.querySelectorAll("[data-settling]")].find((button) => {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    return left <= pointer.x && pointer.x <= right && top <= pointer.y && pointer.y <= bottom;
  });

function follow({ clientX, clientY, pointerType }) {
  pointer = { x: clientX, y: clientY, isMouse: pointerType === "mouse" };
}

document.addEventListener("pointermove", follow, { capture: true });
document.addEventListener(
  "pointerdown",
  (event) => {
    follow(event);
    const button = event.target.closest(BUTTONS) ?? heldUnderPointer();
    pressed = { ...describe(button), ...pointer, time: performance.now() };
  },
  { capture: true },
);

const isWherePressed = () =>
  performance.now() - pressed.time < SECOND_TAP.ms &&
  Math.hypot(pointer.x - pressed.x, pointer.y - pressed.y) < SECOND_TAP.pixels;

function mark() {
  for (const [name, until] of settling) if (until <= performance.now()) settling.delete(name);
  for (const button of buttons()) button.toggleAttribute("data-settling", settling.has(nameOf(button)));
  clearTimeout(timer);
  if (settling.size) timer = setTimeout(mark, Math.min(...settling.values()) - performance.now());
}

// Makes a change to the page, and holds back the buttons that it puts in the way.
export function settled(change = () => {}) {
  const known = new Set(buttons().map(nameOf));
  const before = isWherePressed() ? pressed : underPointer();
  change();
  // A finger may be coming down anywhere, while a mouse shows where it will click.
  const anywhere = matchMedia("(pointer: coarse)").matches ? buttons().map(nameOf) : [];
  const held = anywhere.filter((name) => !known.has(name));
  const now = underPointer();
  const same = now.name === before.name && now.question === before.question;
  const drumming = pointer?.isMouse && now.verb && now.verb === before.verb; // One foe after another, at the same spot.
  if (now.name && !same && !drumming) held.push(now.name);
  pressed = { time: -Infinity };
  for (const name of held) settling.set(name, performance.now() + SETTLE_MS);
  mark();
}
