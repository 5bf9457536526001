// Conveniences only: every page works without them.
"use strict";

for (const button of document.querySelectorAll("[data-copies]")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    const source = document.getElementById(button.dataset.copies);
    source.select();
    try {
      await navigator.clipboard.writeText(source.value);
    } catch {
      // Without TLS there is no clipboard API.
      if (!document.execCommand("copy")) return;
    }
    button.textContent = button.dataset.done;
  });
}

// A second tap on a slow connection would send the form twice.
document.addEventListener("submit", (event) => {
  if (event.target.ariaBusy === "true") event.preventDefault();
  event.target.ariaBusy = "true";
  setTimeout(() => (event.target.ariaBusy = null), 5000);
});
window.addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});

// The first page keeps itself up to date, but never under the keyboard's focus.
async function refresh() {
  const response = await fetch(location.pathname, { redirect: "error" });
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.querySelectorAll("[data-live]");
  document.querySelectorAll("[data-live]").forEach((part, index) => {
    const changed = part.textContent !== fresh[index].textContent;
    if (changed && !part.contains(document.activeElement)) part.replaceWith(fresh[index]);
  });
}

const offline = document.getElementById("offline");
if (offline) {
  setInterval(() => {
    if (document.hidden) return;
    refresh().then(() => (offline.hidden = true), () => (offline.hidden = false));
  }, 5000);
}
