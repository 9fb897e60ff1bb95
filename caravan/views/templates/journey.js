const byId = (id) => document.getElementById(id);
const all = (selector) => document.querySelectorAll(selector);
const { track, camps, charts, days } = JSON.parse(byId("data").textContent);
const slider = byId("slider");
const dated = all("[data-day]");
let timer = null;

function show(number) {
  slider.value = number;
  const index = slider.valueAsNumber - 1;
  const day = days[index];
  const [x, y] = track[camps[index]];
  byId("marker").setAttribute("cx", x);
  byId("marker").setAttribute("cy", y);
  byId("so-far").setAttribute("points", track.slice(0, camps[index] + 1).join(" "));
  byId("today").textContent = day.title;
  byId("standing").textContent = day.standing;
  all("#watches span").forEach((cell, watch) => {
    const [words, grave] = day.watches[watch];
    cell.textContent = words;
    cell.classList.toggle("grave", grave);
  });
  all(".chart").forEach((chart, row) => {
    chart.querySelector("output").textContent = charts[row][index];
    chart.querySelector("line").setAttribute("transform", `translate(${index + 0.5})`);
  });
  dated.forEach(({ classList, dataset }) => {
    classList.toggle("now", dataset.day <= index + 1 && index + 1 <= (dataset.last ?? dataset.day));
  });
}

// The day is kept with the browser's history, so that Back returns to it.
function choose(number) {
  pause();
  show(number);
  history.replaceState({ day: slider.valueAsNumber }, "");
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  if (slider.value === slider.max) show(1);
  byId("play").textContent = "Pause";
  // A long journey plays in about half a minute.
  const wait = Math.max(20, Math.min(700, 30000 / days.length));
  const next = () => (slider.value === slider.max ? choose(days.length) : show(slider.valueAsNumber + 1));
  timer = setInterval(next, wait);
}

slider.addEventListener("input", () => choose(slider.valueAsNumber));
byId("play").addEventListener("click", () => (timer ? choose(slider.valueAsNumber) : play()));
document.addEventListener("click", (event) => {
  const marked = event.target.closest("[data-day]");
  const chart = event.target.closest(".chart svg")?.getBoundingClientRect();
  if (marked) choose(marked.dataset.day);
  if (chart) choose(Math.ceil(((event.clientX - chart.left) / chart.width) * days.length));
  if (event.target.closest(".day a")) {
    event.preventDefault();
    byId("stage").scrollIntoView();
  }
});
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && event.target !== slider && !event.altKey && !event.metaKey) choose(slider.valueAsNumber + by);
});
window.addEventListener("pageshow", () => show(history.state?.day ?? 1));
show(history.state?.day ?? 1);
