// A finger already on its way must not land on what has only just come under it. So after a redraw, each button or
// link that is new, has moved or would send something else is held for a moment. This is also what stops a double tap.

const HOLD_MS = 1000;
const NUDGE_PX = 8;

const releases = new WeakMap();

function describe(control) {
  const { top, left } = control.getBoundingClientRect();
  const fields = control.form?.querySelectorAll("[type=hidden]:not([name=key])") ?? [];
  return { top, left, meaning: [control.href, ...[...fields].map((field) => field.value)].join(" ") };
}

const controlsIn = (root) => new Map([...root.querySelectorAll("button, a")].map((each) => [each, describe(each)]));

export function hold(control) {
  control.setAttribute("aria-disabled", "true");
  clearTimeout(releases.get(control));
  releases.set(control, setTimeout(() => control.removeAttribute("aria-disabled"), HOLD_MS));
}

export function holdWhatMoves(root, redraw) {
  const before = controlsIn(root);
  redraw();
  for (const [control, now] of controlsIn(root)) {
    const was = before.get(control);
    if (was?.meaning !== now.meaning || Math.hypot(was.top - now.top, was.left - now.left) > NUDGE_PX) hold(control);
  }
}

document.addEventListener("click", (event) => event.target.closest("[aria-disabled]") && event.preventDefault());
