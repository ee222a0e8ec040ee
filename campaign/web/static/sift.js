// Narrows a long list of choices to those that have the words in its box. Whatever is chosen stays.
// It also hides a choice that is `data-not-for` the character whom its form is `by`.

// A menu's options are taken out, since Safari shows hidden ones. This has them all, by their box.
const allOptions = new WeakMap();

const plain = (text) => text.normalize("NFKD").replace(/[\p{M}\p{P}]/gu, "").toLowerCase();

function sift(box) {
  const words = plain(box.value).split(/\s+/);
  const fits = (choice) => words.every((word) => plain(choice.textContent).includes(word));
  const list = box.closest(".sifted");
  const menu = list.querySelector("select");
  if (!menu) {
    for (const choice of list.querySelectorAll(".chip, button")) choice.hidden = !fits(choice) && !choice.querySelector(":checked");
    return;
  }
  const chosen = menu.value;
  if (!allOptions.has(box)) allOptions.set(box, [...menu.options]);
  menu.replaceChildren(...allOptions.get(box).filter((option) => fits(option) || [chosen, ""].includes(option.value)));
  menu.value = chosen;
}

export function hideWhatIsBarred() {
  for (const choice of document.querySelectorAll("[data-not-for]")) {
    choice.classList.toggle("barred", choice.dataset.notFor.split(" ").includes(choice.closest("form").elements.by.value));
  }
}

export const isSieve = (field) => field.matches(".sieve input");

document.addEventListener("change", hideWhatIsBarred);

document.addEventListener("input", ({ target }) => isSieve(target) && sift(target));
document.addEventListener("keydown", (event) => event.key === "Enter" && isSieve(event.target) && event.preventDefault());
// An empty box has taken nothing out, and a redraw may since have changed its menu.
document.addEventListener("focusin", ({ target }) => isSieve(target) && !target.value && allOptions.delete(target));
