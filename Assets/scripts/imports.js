// Sends a file as soon as it is chosen or dropped, and shows how far the upload has come.
for (const zone of document.querySelectorAll(".drop")) {
  const input = zone.querySelector("input");
  const form = input.form;
  const progress = form.querySelector("progress");
  const button = form.querySelector("button");

  const send = () => {
    if (!input.files.length) return;
    const request = new XMLHttpRequest();
    request.upload.onprogress = (event) => (progress.value = event.loaded / event.total);
    request.onload = () => (request.status === 200 ? location.assign(request.responseURL) : showRefusal(request));
    request.onerror = () => ([progress.hidden, button.hidden] = [true, false]);
    request.open("POST", form.action);
    request.send(new FormData(form));
    [progress.hidden, button.hidden] = [false, true];
  };

  const showRefusal = (request) => {
    const main = new DOMParser().parseFromString(request.responseText, "text/html").querySelector("main");
    const problem = form.querySelector(".problem");
    problem.textContent = main?.querySelector(".problem, .card p")?.textContent ?? "The file could not be sent.";
    [problem.hidden, progress.hidden] = [false, true];
  };

  button.hidden = true;
  // After the check of the file's size, which may clear it.
  input.addEventListener("change", () => setTimeout(send));
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change"));
  });
}
