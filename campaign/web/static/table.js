// Keeps a page up to date, and sends its forms without leaving it. Every page also works without this.
// The scripts use nothing newer than Safari 15.0.

import { hold, holdWhatMoves } from "./hold.js";
import { morph } from "./morph.js";

const REST_MS = 200;
const BOARD_REST_MS = 600;
const RETRY_MS = 2000;
const SILENCE_MS = 35000;

const [main, notices, announcer, offline] = ["main", "notices", "announcer", "offline"].map((id) => document.getElementById(id));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// Kept until a form is known to be stored, so that one sent again after a lost answer is stored once.
let key = main.dataset.key;
let watching = new AbortController();
let sending = false;
let pressed = null;

const urgent = () => new Map([...main.querySelectorAll("[data-urgent]")].map((each) => [each.dataset.urgent, each]));
const typing = () => document.activeElement.matches("textarea, input[type=text]") && document.activeElement.value;

function show(page) {
  const [news, known] = [main.dataset.news, urgent()];
  morph(main, page.getElementById("main"));
  document.title = page.title;
  if (main.dataset.news !== news) announcer.textContent = main.dataset.news;
  const [, arrived] = [...urgent()].find(([id]) => !known.has(id)) ?? [];
  if (arrived && typing()) tell("New terms have been offered.");
  else arrived?.scrollIntoView({ block: "nearest" });
}

function refresh(page) {
  const seen = [...main.querySelectorAll("[name=seen]")].map((field) => [field, field.value]);
  const noticed = notices.childElementCount;
  holdWhatMoves(main, () => show(page));
  // An earlier notice must not go on saying "send it again".
  if (seen.some(([field, value]) => field.value !== value && (noticed || field.closest("#terms")))) {
    tell("The terms or the pools have changed. Read them again before you answer.");
  }
}

// Gives up after a silence, or when `signal` says to.
async function ask(url, options, signal) {
  const asking = new AbortController();
  const giveUp = () => asking.abort();
  const timer = setTimeout(giveUp, SILENCE_MS);
  signal?.addEventListener("abort", giveUp);
  if (signal?.aborted) giveUp();
  try {
    const response = await fetch(url, { ...options, signal: asking.signal });
    return [response, await response.text()];
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}

async function get(url, signal) {
  const [response, text] = await ask(url, { headers: { "Myriad-Refresh": "1" } }, signal);
  if (response.status === 403) location.replace(location.href.split("#")[0]);
  if (!response.ok && response.status !== 404) throw new Error(response.statusText);
  return text;
}

async function watch() {
  watching.abort();
  const { signal } = (watching = new AbortController());
  let after = main.dataset.entries;
  while (main.dataset.watch && !document.hidden && !sending && !signal.aborted) {
    try {
      const query = new URLSearchParams({ after, watch: main.dataset.watch });
      const answer = offline.textContent ? { changed: true } : JSON.parse(await get(`/changes?${query}`, signal));
      if (answer.changed) refresh(parse(await get(location.href, signal)));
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
  const [response, text] = await ask(form.getAttribute("action"), { method: "POST", body });
  const page = parse(text);
  if (!page.getElementById("main")) return complain((page.querySelector("h1") ?? page.body).textContent);
  holdWhatMoves(main, () => {
    if (response.redirected) {
      key = page.getElementById("main").dataset.key;
      for (const each of form.id === "form-preview" ? main.querySelectorAll("form") : [form]) each.reset();
      form.closest("details:not([data-stays])")?.removeAttribute("open");
      if (submitter) hold(submitter);
    }
    if (new URL(response.url).pathname !== location.pathname) {
      history.pushState(null, "", response.url);
      document.querySelector(".masthead nav").replaceWith(page.querySelector(".masthead nav"));
      main.replaceChildren();
      scrollTo(0, 0);
    }
    const wasOpen = main.querySelector(".dispatch") === null;
    show(page);
    if (wasOpen && main.querySelector(".dispatch")) scrollTo(0, 0);
  });
  notices.replaceChildren(...page.getElementById("notices").children);
  const preview = document.getElementById("preview");
  if (preview) {
    preview.focus({ preventScroll: true });
    preview.scrollIntoView();
  } else if (!main.contains(document.activeElement) || document.activeElement.closest("details:not([open])")) {
    (form.isConnected && form.closest("details")?.querySelector("summary") || main).focus({ preventScroll: true });
  }
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post" || form.classList.contains("plain")) return;
  event.preventDefault();
  if (sending) return;
  sending = true;
  watching.abort();
  main.setAttribute("aria-busy", "true");
  try {
    await send(form, pressed?.form === form ? pressed : null);
  } catch {
    complain("No answer came from the table. Send it again: it can't be stored twice.");
  } finally {
    main.removeAttribute("aria-busy");
    sending = false;
    watch();
  }
});

// Safari names a form's submitter only from 15.4. Enter in a field clicks the form's first button.
document.addEventListener("click", (event) => (pressed = event.target.closest("button")));
notices.addEventListener("click", () => getSelection().isCollapsed && notices.replaceChildren());
document.addEventListener("keydown", (event) => event.key === "Escape" && notices.replaceChildren());
document.addEventListener("visibilitychange", watch);
addEventListener("online", watch);
addEventListener("pageshow", (event) => event.persisted && watch());
addEventListener("popstate", () => location.hash || location.reload());
watch();
