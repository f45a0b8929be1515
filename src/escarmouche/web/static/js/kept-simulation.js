// A simulation's last result is kept for the tab, so that coming back to its page does not run it again.
const [LAST, RETURNING] = ["simulation:last", "simulation:returning"];
const here = () => location.pathname + location.search;

// `stamp` tells apart the states of the fight: a result is of no use once the fight has changed.
export function keepResult(stamp, frame) {
  sessionStorage.setItem(LAST, here());
  sessionStorage.setItem(`simulation:${here()}`, JSON.stringify({ stamp, frame }));
}

export function keptResult(stamp) {
  const wentBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const returning = sessionStorage.getItem(RETURNING) === here();
  sessionStorage.removeItem(RETURNING);
  const kept = (wentBack || returning) && JSON.parse(sessionStorage.getItem(`simulation:${here()}`));
  return kept?.stamp === stamp ? kept.frame : null;
}

// A page that the browser kept whole is loaded again by page.js, which is no Back in the browser's eyes.
addEventListener("pageshow", (event) => event.persisted && sessionStorage.setItem(RETURNING, here()));

// On a simulated fight's page, the way back leads to the simulation that it came from.
const link = document.querySelector("[data-back-to-simulation]");
const last = sessionStorage.getItem(LAST);
if (link && last?.split("?")[0] === link.pathname) {
  link.href = last;
  link.addEventListener("click", () => sessionStorage.setItem(RETURNING, last));
}
