const form = document.querySelector("form");
const boxes = [...form.querySelectorAll("input")];
const comment = form.querySelector("textarea");
const reusable = [...form.querySelectorAll("[data-key]")];
const status = document.querySelector("#status");
const here = location.pathname;
let done = form.dataset.done === "true";
let sending = null;
let leaving = false;

const lines = () => comment.value.split("\n").map((line) => line.trim()).filter(Boolean);
const wording = (button) => button.querySelector("span").textContent;

function show() {
  const sum = boxes.reduce((total, box) => total + box.checked * box.dataset.points, 0);
  document.querySelector("#earned").textContent = +Math.max(0, sum).toFixed(6);
  for (const button of reusable) button.ariaPressed = lines().includes(wording(button));
}

function report(text, tone) {
  status.textContent = text;
  status.className = `small ${tone}`;
}

const put = (body) => fetch(here, { method: "PUT", body, keepalive: true });

// A change waits in the tab's storage until the server has it, so that a reload can't lose it.
function changed() {
  const met = boxes.filter((box) => box.checked).map((box) => box.value);
  const mark = { role: form.dataset.role, met, comment: comment.value, done, sent: Date.now() };
  sessionStorage[here] = JSON.stringify(mark);
  show();
  report("Saving…", "soft");
  return flush();
}

function flush() {
  sending ??= send().finally(() => (sending = null));
  return sending;
}

async function send() {
  for (let body; (body = sessionStorage[here]); ) {
    const reply = await put(body).catch(() => null);
    if (!reply?.ok) {
      const why = reply ? await reply.text() : "Is raterlib mark still running?";
      report(`Not saved. ${why}`, "bad");
      return false;
    }
    if (sessionStorage[here] === body) delete sessionStorage[here];
    report(done ? "Saved" : "Saved, but not yet done", "soft");
  }
  return true;
}

// Keys are ignored from here on, or those meant for the next answer would change this one.
async function leave(address) {
  leaving = form.inert = true;
  if (await flush()) location.assign(address);
  else leaving = form.inert = false;
}

form.addEventListener("input", changed);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  done = true;
  changed();
  leave(form.dataset.next);
});

for (const button of reusable) {
  button.addEventListener("click", () => {
    const others = lines().filter((line) => line !== wording(button));
    comment.value = (others.length < lines().length ? others : [...others, wording(button)]).join("\n");
    changed();
  });
}

for (const link of document.querySelectorAll("nav a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    leave(link.href);
  });
}

function actionFor(event) {
  if (event.target === comment) {
    if (event.key === "Escape") return () => comment.blur();
    return event.key === "Enter" && (event.ctrlKey || event.metaKey) && (() => form.requestSubmit());
  }
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  // Someone who tabs to a link or a button expects Enter to press it.
  if (event.key === "Enter") return !byTab && (() => form.requestSubmit());
  const key = event.key.toLowerCase();
  if (key === "c") return () => comment.focus();
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code);
  const link = { arrowleft: "#previous", arrowright: "#following" }[key];
  const target = link ? document.querySelector(link)
    : digit ? boxes[digit[1] - 1] : reusable.find((button) => button.dataset.key === key);
  return target && (() => target.click());
}

let byTab = false;
addEventListener("pointerdown", () => (byTab = false));
addEventListener("keyup", (event) => {
  if (event.key === "Tab") byTab = document.activeElement.matches("a, button, summary");
});
addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  // A key that is held down must not mark answers unread.
  if (!event.repeat && !leaving) action();
});

addEventListener("pagehide", () => sessionStorage[here] && put(sessionStorage[here]));
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("beforeunload", (event) => status.matches(".bad") && event.preventDefault());

for (const panel of document.querySelectorAll("details")) {
  panel.open = sessionStorage[panel.id] === "true";
  panel.addEventListener("toggle", () => (sessionStorage[panel.id] = panel.open));
}

if (sessionStorage[here]) {
  const unsent = JSON.parse(sessionStorage[here]);
  for (const box of boxes) box.checked = unsent.met.includes(box.value);
  comment.value = unsent.comment;
  done = unsent.done;
  flush();
}
show();
report(done ? "Marked" : "", "soft");
