// Dragging a token: a move for the fighter whose turn it is, or the GM placing anyone else. A tap picks a target.
import { aimAt } from "./aiming.js";
import { meant, send } from "./orders.js";
import { post } from "./requests.js";
import { base, hold } from "./screen.js";

const TAP_PIXELS = { mouse: 5, finger: 12 };
const FINGER_PIXELS = 45;
let drag = null;

function pointAt(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(drag.map.getScreenCTM().inverse());
  return [x, y].map((metres) => Math.round(metres * 10) / 10);
}

// For a finger, each token has an unseen disc around it, of one size whatever the map's scale.
function fitToFingers() {
  const scale = document.getElementById("map")?.getScreenCTM()?.a;
  if (!scale || !matchMedia("(pointer: coarse), (max-width: 480px)").matches) return;
  for (const disc of document.querySelectorAll(".token .touch")) disc.setAttribute("r", FINGER_PIXELS / 2 / scale);
}

document.addEventListener("drawn", fitToFingers);
addEventListener("resize", fitToFingers);
fitToFingers();

// Where those discs overlap, the nearest token is meant.
function tokenAt({ clientX, clientY }) {
  const away = (token) => {
    const { e, f } = token.getScreenCTM();
    return Math.round(Math.hypot(e - clientX, f - clientY));
  };
  const under = document.elementsFromPoint(clientX, clientY).map((element) => element.closest("[data-token]"));
  return under.filter(Boolean).sort((one, other) => away(one) - away(other))[0];
}

document.addEventListener("pointerdown", (event) => {
  const token = event.target.closest("[data-token]") && tokenAt(event);
  if (!token || event.button) return;
  const [map, from] = [token.ownerSVGElement, JSON.parse(token.dataset.at)];
  drag = { token, map, from, start: event, rest: token.getAttribute("transform") };
  hold(true);
  token.setPointerCapture(event.pointerId);
  for (const rings of map.querySelectorAll("[data-ranges]")) {
    rings.classList.toggle("shown", rings.dataset.ranges === token.dataset.token);
  }
});

document.addEventListener("pointermove", (event) => {
  if (!drag?.token.dataset.drag) return;
  const slack = TAP_PIXELS[event.pointerType === "mouse" ? "mouse" : "finger"];
  if (!drag.to && Math.hypot(event.clientX - drag.start.clientX, event.clientY - drag.start.clientY) < slack) return;
  const [x, y] = (drag.to = pointAt(event));
  drag.token.setAttribute("transform", `translate(${x} ${y})`);
  const metres = Math.hypot(x - drag.from[0], y - drag.from[1]);
  const measure = document.getElementById("measure");
  const rounded = metres.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1 });
  measure.textContent = drag.map.dataset.unit.replace("#", rounded);
  measure.setAttribute("transform", `translate(${x} ${y})`);
});

async function move({ verb, field }, to) {
  const turn = document.querySelector(".question.turn");
  const command = { ...verb, [field]: to };
  // If this fails, the order itself will say what is wrong.
  const { commands } = await post(`${base}/moves`, { command }).catch(() => ({ commands: [command] }));
  if (!turn || (await meant(turn, commands))) send({ commands });
}

function drop(event) {
  if (!drag) return;
  const { token, rest } = drag;
  const to = drag.to && pointAt(event);
  const who = token.dataset.token;
  drag = null;
  token.setAttribute("transform", rest);
  hold(false);
  if (event.type === "pointercancel") return;
  if (!to) aimAt(who);
  else if (token.dataset.move && !event.shiftKey) move(JSON.parse(token.dataset.move), to);
  else send({ commands: [{ who: "gm", do: "set", target: who, at: to }] });
}

document.addEventListener("pointerup", drop);
document.addEventListener("pointercancel", drop);
