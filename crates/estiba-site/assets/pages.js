// Comforts only: every page and form works without this.

// A private link has its token in the fragment, which only the browser knows.
const opening = document.querySelector("form[data-opens-link]");
const openLink = () => {
  if (!opening || !location.hash.startsWith("#key=")) return;
  opening.elements.link.value = location.hash;
  opening.submit();
};
openLink();
addEventListener("hashchange", openLink);

// The address stays the private link, to be bookmarked.
const privateLink = document.querySelector("[data-private-link]")?.dataset.privateLink;
if (privateLink) {
  const address = new URL(privateLink, location);
  address.search = location.search;
  address.searchParams.delete("key");
  history.replaceState(null, "", address);
}

for (const button of document.querySelectorAll(".copyable button")) {
  const field = button.previousElementSibling;
  button.hidden = false;
  button.addEventListener("click", async () => {
    field.select();
    // Over plain HTTP there is no clipboard object.
    await (navigator.clipboard?.writeText(field.value) ?? document.execCommand("copy"));
    button.textContent = button.dataset.copied;
  });
}

// The server cannot hand back a form that is too large to read, so such a one is not sent.
for (const form of document.querySelectorAll("form[data-most-bytes]")) {
  const FRAMING = 4096;
  const { levels } = form.elements;
  form.addEventListener("input", () => {
    const parts = [...new FormData(form).values()];
    const isTooLarge = new Blob(parts).size + FRAMING > Number(form.dataset.mostBytes);
    levels.setCustomValidity(isTooLarge ? form.dataset.tooLarge : "");
  });
}
