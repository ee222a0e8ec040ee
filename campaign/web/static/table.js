// Keeps a page up to date, and sends its forms without leaving it. Every page also works without this.
// The scripts use nothing newer than Safari 15.0.

import { forgetBindings, isWithdrawn, withdrawWhatChanged } from "./consent.js";
import { hold, holdWhatMoves } from "./hold.js";
import { redraw } from "./morph.js";
import { hideWhatIsBarred, isSieve } from "./sift.js";
import { answered, isEdited, isInUse, release, sent } from "./touched.js";

const REST_MS = 200;
const BOARD_REST_MS = 600;
const RETRY_MS = 2000;
const SILENCE_MS = 35000;

const [main, notices, announcer, offline] = ["main", "notices", "announcer", "offline"].map((id) => document.getElementById(id));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// What the reader is told while the page is open is news to them.
const SINCE = { "Myriad-Since": main.dataset.entries };

let watching = new AbortController();
let sending = false;
let editedSinceSent = false;
let pressed = null;
let decided = null;

const urgent = () => new Map([...main.querySelectorAll("[data-urgent]")].map((each) => [each.dataset.urgent, each]));
const writing = () => [...document.forms].some(isInUse);
const preview = () => document.getElementById("preview");

const newsStrip = () => document.getElementById("news")?.textContent.trim() ?? "";

function bringIntoView(element) {
  element.scrollIntoView({ block: element.offsetHeight > innerHeight / 2 ? "start" : "nearest" });
}

// Gives whatever has arrived that its reader must see.
function show(page, answeredForms) {
  const [news, strip, known] = [main.dataset.news, newsStrip(), urgent()];
  redraw(main, page.getElementById("main"), answeredForms);
  withdrawWhatChanged();
  hideWhatIsBarred();
  document.title = page.title;
  document.getElementById("home").dataset.waiting = page.getElementById("home").dataset.waiting;
  if (newsStrip() && newsStrip() !== strip) announcer.textContent = newsStrip();
  else if (main.dataset.news !== news) announcer.textContent = main.dataset.news;
  return [...urgent()].find(([id]) => !known.has(id))?.[1];
}

// The field that is being written in stays where it is on the screen.
function keepingInPlace(field, change) {
  const { top } = field.getBoundingClientRect();
  change();
  if (field.isConnected) scrollBy(0, field.getBoundingClientRect().top - top);
}

function refresh(page) {
  const seen = [...main.querySelectorAll("[name=seen]")].map((field) => [field, field.value]);
  const update = () => {
    const arrived = show(page);
    // An earlier notice must not go on saying "send it again".
    if (notices.childElementCount && seen.some(([field, value]) => field.value !== value)) {
      tell("The terms or the pools have changed. Read them again before you answer.");
    }
    if (arrived && writing()) tell(arrived.dataset.arrival);
    else if (arrived) bringIntoView(arrived);
  };
  holdWhatMoves(main, writing() ? () => keepingInPlace(document.activeElement, update) : update);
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
  const [response, text] = await ask(url, { headers: { ...SINCE, "Myriad-Refresh": "1" } }, signal);
  if (response.status === 403) location.replace(location.href.split("#")[0]);
  if (!response.ok && response.status !== 404) throw new Error(response.statusText);
  return text;
}

async function watch() {
  watching.abort();
  const { signal } = (watching = new AbortController());
  let after = main.dataset.entries;
  while (main.dataset.watch && !preview() && !document.hidden && !sending && !signal.aborted) {
    try {
      const query = new URLSearchParams({ after, watch: main.dataset.watch });
      const answer = offline.textContent ? { changed: true } : JSON.parse(await get(`/changes?${query}`, signal));
      if (answer.changed) refresh(parse(await get(location.href, signal)));
      after = answer.changed ? main.dataset.entries : answer.entries;
      offline.textContent = "";
      await sleep(main.dataset.watch.startsWith("*") ? BOARD_REST_MS : REST_MS);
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

function complain(text) {
  tell(text, "refusal");
  bringIntoView(notices);
}

// The form keeps the choices that were made in it, for the next preview.
function withdrawPreview(field) {
  const previewed = new FormData(preview().querySelector("form"));
  const choices = [...previewed].filter(([name]) => /^E\d+$/.test(name)).map((choice) => choice.join("="));
  const kept = document.getElementById(`form-${previewed.get("form")}`)?.elements.decided;
  if (kept) kept.value = [...choices, ...previewed.getAll("decided")].join(" ");
  keepingInPlace(field, () => {
    preview().remove();
    notices.replaceChildren();
  });
  announcer.textContent = "The form has changed, so its preview is withdrawn.";
  watch();
}

// A decision asks only for the preview again, which leaves the reader where they are.
async function weigh(field) {
  const body = new URLSearchParams([...new FormData(field.form), ["preview", "yes"]]);
  const [, text] = await ask(field.form.getAttribute("action"), { method: "POST", body });
  const page = parse(text);
  if (!page.getElementById("main")) return complain((page.querySelector("h1") ?? page.body).textContent);
  if (decided || !field.isConnected) return;
  holdWhatMoves(main, () => {
    const { top } = field.getBoundingClientRect();
    show(page, [field.form]);
    if (field.isConnected) scrollBy(0, field.getBoundingClientRect().top - top);
  });
  notices.replaceChildren(...page.getElementById("notices").children);
}

function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

// A link to a fold opens it, ready to be written in.
function openFold(hash) {
  const fold = hash.startsWith("#fold-") && document.getElementById(hash.slice(1));
  if (!fold) return false;
  unfold(fold);
  fold.querySelector("textarea, select, summary + * button")?.focus({ preventScroll: true });
  fold.scrollIntoView();
  return true;
}

async function send(form, submitter) {
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.append(submitter.name, submitter.value);
  // A preview stands for the form that it came from, and the answer is to both.
  const origin = document.getElementById(`form-${body.get("form")}`) ?? form;
  editedSinceSent = false;
  sent(form);
  const [response, text] = await ask(form.getAttribute("action"), { method: "POST", headers: SINCE, body });
  const page = parse(text);
  if (!page.getElementById("main")) return complain((page.querySelector("h1") ?? page.body).textContent);
  answered(form);
  if (form !== origin) release(form);
  holdWhatMoves(main, () => {
    if (response.redirected) {
      release(origin);
      origin.reset();
      origin.closest("details:not([data-stays])")?.removeAttribute("open");
      if (submitter) hold(submitter);
    }
    if (new URL(response.url).pathname !== location.pathname) {
      history.pushState(null, "", response.url);
      document.querySelector(".masthead nav").replaceWith(page.querySelector(".masthead nav").cloneNode(true));
      main.replaceChildren();
      forgetBindings();
      scrollTo(0, 0);
    }
    const stayed = main.hasChildNodes();
    const arrived = show(page, [form, origin]);
    notices.replaceChildren(...page.getElementById("notices").children);
    if (stayed && arrived) bringIntoView(arrived);
    if (notices.childElementCount) bringIntoView(notices);
  });
  const faulty = main.querySelector("[aria-invalid]");
  if (preview() && editedSinceSent) {
    withdrawPreview(origin);
  } else if (preview()) {
    preview().focus({ preventScroll: true });
    if (!notices.childElementCount) preview().scrollIntoView();
  } else if (faulty && !response.ok) {
    unfold(faulty);
    (faulty.querySelector("input") ?? faulty).focus({ preventScroll: true });
    document.getElementById("field-fault").scrollIntoView({ block: "center" });
  } else if (!main.contains(document.activeElement) || document.activeElement.closest("details:not([open])")) {
    (form.isConnected && form.closest("details")?.querySelector("summary") || main).focus({ preventScroll: true });
  }
}

async function talk(request) {
  if (sending) return;
  sending = true;
  watching.abort();
  main.setAttribute("aria-busy", "true");
  try {
    await request?.();
    while (decided) {
      const field = decided;
      decided = null;
      if (field.isConnected) await weigh(field);
    }
  } catch {
    complain("No answer came from the table. Send it again: it can't be stored twice.");
  } finally {
    main.removeAttribute("aria-busy");
    sending = false;
    watch();
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post" || form.classList.contains("plain")) return;
  event.preventDefault();
  if (isWithdrawn(form)) return;
  talk(() => send(form, pressed?.form === form ? pressed : null));
});

document.addEventListener("change", ({ target }) => {
  if (!target.closest("[data-decision]")) return;
  decided = target;
  talk();
});

document.addEventListener("input", ({ target }) => {
  if (target.closest("#preview") || isSieve(target)) return;
  editedSinceSent = true;
  if (preview()) withdrawPreview(target);
});

// Safari names a form's submitter only from 15.4. Enter in a field clicks the form's first button.
document.addEventListener("click", (event) => (pressed = event.target.closest("button")));
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href*='#fold-']");
  if (link?.pathname === location.pathname && link.search === location.search && !event.defaultPrevented && openFold(link.hash)) event.preventDefault();
});
document.addEventListener("click", (event) => {
  const discards = event.target.closest("[data-discards]") && [...document.forms].some(isEdited);
  if (discards && !confirm("Start this form afresh? What you have typed will be lost.")) event.preventDefault();
});
notices.addEventListener("click", () => getSelection().isCollapsed && notices.replaceChildren());
document.addEventListener("keydown", (event) => event.key === "Escape" && notices.replaceChildren());
document.addEventListener("visibilitychange", watch);
addEventListener("online", watch);
addEventListener("pageshow", (event) => event.persisted && watch());
addEventListener("popstate", () => location.hash || location.reload());
document.documentElement.classList.add("scripted");
withdrawWhatChanged();
hideWhatIsBarred();
openFold(location.hash);
watch();
