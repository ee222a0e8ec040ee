// Keeps a page up to date, and sends its forms without leaving it. Every page also works without this.

import { morph } from "./morph.js";

const REST_MS = 200;
const BOARD_REST_MS = 600;
const DOUBLE_TAP_MS = 600;
const RETRY_MS = 2000;
const SILENCE_MS = 35000;
const SECOND_LOOK_MS = 800;

const [main, notices, announcer, offline] = ["main", "notices", "announcer", "offline"].map((id) => document.getElementById(id));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// Kept until a form is known to be stored, so that one sent again after a lost answer is stored once.
let key = main.dataset.key;
let watching = new AbortController();
let sending = false;
let lastSent = -Infinity;

function show(page, asked = false) {
  const news = main.dataset.news;
  const seen = new Map([...main.querySelectorAll("[name=seen]")].map((field) => [field, field.value]));
  morph(main, page.getElementById("main"));
  document.title = page.title;
  if (main.dataset.news !== news) announcer.textContent = main.dataset.news;
  // A finger already on its way must not consent to what has only just appeared under it.
  for (const field of asked ? [] : main.querySelectorAll("[name=seen]")) {
    if (field.value === seen.get(field)) continue;
    hold(field.form.querySelector("button"));
    // Nor may an earlier notice go on saying "send it again".
    if (seen.has(field) && (field.closest("#terms") || notices.childElementCount)) {
      tell("The terms or the pools have changed. Read them again before you answer.");
    }
  }
}

async function hold(button) {
  button.setAttribute("aria-disabled", "true");
  await sleep(SECOND_LOOK_MS);
  button.removeAttribute("aria-disabled");
}

async function get(url, signal) {
  const asking = new AbortController();
  const giveUp = () => asking.abort();
  const timer = setTimeout(giveUp, SILENCE_MS);
  signal.addEventListener("abort", giveUp);
  try {
    signal.throwIfAborted();
    const response = await fetch(url, { signal: asking.signal, headers: { "Myriad-Refresh": "1" } });
    if (response.status === 403 || response.status === 404) location.replace(location.href.split("#")[0]);
    if (!response.ok) throw new Error(response.statusText);
    return await response.text();
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", giveUp);
  }
}

async function watch() {
  watching.abort();
  const { signal } = (watching = new AbortController());
  let after = main.dataset.entries;
  while (main.dataset.watch && !document.hidden && !sending && !signal.aborted) {
    try {
      const query = new URLSearchParams({ after, watch: main.dataset.watch });
      const answer = offline.textContent ? { changed: true } : JSON.parse(await get(`/changes?${query}`, signal));
      if (answer.changed) show(parse(await get(location.href, signal)));
      after = answer.changed ? main.dataset.entries : answer.entries;
      offline.textContent = "";
      await sleep(main.dataset.watch === "*" ? BOARD_REST_MS : REST_MS);
    } catch {
      if (signal.aborted) return;
      offline.textContent ||= "Out of touch with the table. Trying again…";
      await sleep(RETRY_MS);
    }
  }
}

function tell(text, kind = "") {
  notices.replaceChildren(Object.assign(document.createElement("div"), { className: `notice ${kind}`, textContent: text }));
}

const complain = (text) => tell(text, "refusal");

async function send(form, submitter) {
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.append(submitter.name, submitter.value);
  body.set("key", key);
  const response = await fetch(form.getAttribute("action"), { method: "POST", body, signal: AbortSignal.timeout(SILENCE_MS) });
  const page = parse(await response.text());
  if (!page.getElementById("main")) return complain((page.querySelector("h1") ?? page.body).textContent);
  if (response.redirected) {
    key = page.getElementById("main").dataset.key;
    form.reset();
    form.closest("details:not(#fold-beat, #fold-cast)")?.removeAttribute("open");
  }
  if (new URL(response.url).pathname !== location.pathname) {
    history.pushState(null, "", response.url);
    document.querySelector(".masthead nav").replaceWith(page.querySelector(".masthead nav"));
    main.replaceChildren();
    scrollTo(0, 0);
  }
  const wasOpen = main.querySelector(".dispatch") === null;
  show(page, true);
  notices.replaceChildren(...page.getElementById("notices").children);
  if (wasOpen && main.querySelector(".dispatch")) scrollTo(0, 0);
  if (!main.contains(document.activeElement) || document.activeElement.closest("details:not([open])")) {
    (form.isConnected && form.closest("details")?.querySelector("summary") || main).focus({ preventScroll: true });
  }
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post" || form.classList.contains("plain")) return;
  event.preventDefault();
  if (sending || event.submitter?.getAttribute("aria-disabled")) return;
  sending = true;
  lastSent = event.timeStamp;
  watching.abort();
  main.setAttribute("aria-busy", "true");
  try {
    await send(form, event.submitter);
  } catch {
    complain("No answer came from the table. Send it again: it can't be stored twice.");
  } finally {
    main.removeAttribute("aria-busy");
    sending = false;
    watch();
  }
});

// The second half of a double tap would land on whatever the first put there.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.timeStamp - lastSent < DOUBLE_TAP_MS) event.preventDefault();
});
notices.addEventListener("click", () => getSelection().isCollapsed && notices.replaceChildren());
document.addEventListener("keydown", (event) => event.key === "Escape" && notices.replaceChildren());
document.addEventListener("visibilitychange", watch);
addEventListener("online", watch);
addEventListener("pageshow", (event) => event.persisted && watch());
addEventListener("popstate", () => location.hash || location.reload());
watch();
