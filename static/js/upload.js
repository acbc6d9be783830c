// @ts-check
// Shows how far an upload has got. Without this the form works all the same, only in silence.

/** @param {HTMLFormElement} form @returns {void} */
function upload(form) {
  const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
  const bar = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
  const status = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  const fields = new FormData(form);
  const size = [...fields.values()].reduce((sum, field) => sum + (field instanceof File ? field.size : 0), 0);
  if (size > Number(form.dataset.upload)) {
    status.textContent = "This file is over the limit. Gzip it, or link to the media by https URLs.";
    return;
  }
  const request = new XMLHttpRequest();
  request.upload.addEventListener("progress", (sent) => {
    bar.value = sent.loaded / sent.total;
    status.textContent = sent.loaded < sent.total ? "Uploading…" : "Checking the file…";
  });
  request.addEventListener("load", () => show(request));
  request.addEventListener("error", () => {
    button.disabled = false;
    bar.hidden = true;
    status.textContent = "The upload broke off. If you have changed the file, choose it again; trying again never makes two submissions.";
  });
  button.disabled = true;
  bar.hidden = false;
  request.open("POST", form.action);
  request.responseType = "document";
  request.send(fields);
}

/** @param {XMLHttpRequest} request @returns {void} */
function show(request) {
  if (request.status < 400) {
    location.assign(request.responseURL);
    return;
  }
  const answer = request.responseXML;
  const part = answer?.getElementById("submission-form") ?? answer?.querySelector("main > *");
  document.getElementById("submission-form")?.replaceChildren(...(part?.childNodes ?? [`The server answered ${request.status}. Please load this page again.`]));
  document.getElementById("refusal")?.focus();
}

document.addEventListener("submit", (event) => {
  if (event.target instanceof HTMLFormElement && event.target.dataset.upload) {
    event.preventDefault();
    upload(event.target);
  }
});

// Coming back to the page must not find the button still disabled.
addEventListener("pageshow", () => document.querySelector("[data-upload] button")?.removeAttribute("disabled"));
