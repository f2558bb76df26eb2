for (const button of document.querySelectorAll("[data-prints]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

// The newest results, and the tab that is open, may lie beyond the edge of a phone.
for (const sheet of document.querySelectorAll(".flow-sheet")) sheet.scrollLeft = sheet.scrollWidth;
for (const tab of document.querySelectorAll(".chart-header [aria-current], .filters [aria-current]")) {
  tab.parentElement.scrollLeft = tab.offsetLeft - (innerWidth - tab.offsetWidth) / 2;
}

for (const strip of document.querySelectorAll(".chart-header nav, .filters, .flow-sheet")) {
  // Pixels. Less than this is only padding or rounding.
  const slack = 8;
  const markEnds = () => {
    strip.classList.toggle("has-before", strip.scrollLeft > slack);
    strip.classList.toggle("has-after", strip.scrollWidth - strip.clientWidth - strip.scrollLeft > slack);
  };
  strip.addEventListener("scroll", markEnds, { passive: true });
  addEventListener("resize", markEnds);
  markEnds();
}

document.querySelector(".panel-search select")?.addEventListener("change", (event) => event.target.form.requestSubmit());
