// Dragging a token: a move for the fighter whose turn it is, or the GM placing anyone else. A tap picks a target.
import { send } from "./orders.js";
import { hold } from "./screen.js";

const TAP_PIXELS = 5;
let drag = null;

function pointAt(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(drag.map.getScreenCTM().inverse());
  return [x, y].map((metres) => Math.round(metres * 10) / 10);
}

document.addEventListener("pointerdown", (event) => {
  const token = event.target.closest("[data-token]");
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
  if (!drag.to && Math.hypot(event.clientX - drag.start.clientX, event.clientY - drag.start.clientY) < TAP_PIXELS) return;
  const [x, y] = (drag.to = pointAt(event));
  drag.token.setAttribute("transform", `translate(${x} ${y})`);
  const metres = Math.hypot(x - drag.from[0], y - drag.from[1]);
  const measure = document.getElementById("measure");
  const rounded = metres.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1 });
  measure.textContent = drag.map.dataset.unit.replace("#", rounded);
  measure.setAttribute("transform", `translate(${x} ${y})`);
});

function drop(event) {
  if (!drag) return;
  const { token, to, rest } = drag;
  const who = token.dataset.token;
  drag = null;
  token.setAttribute("transform", rest);
  hold(false);
  if (event.type === "pointercancel") return;
  if (!to) document.querySelector(`[data-question] input[name^=target][value="${CSS.escape(JSON.stringify(who))}"]`)?.click();
  else if (token.dataset.drag === "move" && !event.shiftKey) send({ commands: [{ who, do: "move", to }] });
  else send({ commands: [{ who: "gm", do: "set", target: who, at: to }] });
}

document.addEventListener("pointerup", drop);
document.addEventListener("pointercancel", drop);
