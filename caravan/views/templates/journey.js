const byId = (id) => document.getElementById(id);
const { track, camps, charts, days } = JSON.parse(byId("data").textContent);
const slider = byId("slider");
let timer = null;

function show() {
  const index = slider.valueAsNumber - 1;
  const day = days[index];
  const [x, y] = track[camps[index]];
  byId("marker").setAttribute("cx", x);
  byId("marker").setAttribute("cy", y);
  byId("so-far").setAttribute("points", track.slice(0, camps[index] + 1).join(" "));
  byId("today").textContent = `Day ${day.number}`;
  byId("standing").textContent = day.standing;
  document.querySelectorAll("#watches span").forEach((cell, watch) => {
    const [words, grave] = day.watches[watch];
    cell.textContent = words;
    cell.classList.toggle("grave", grave);
  });
  document.querySelectorAll(".chart").forEach((chart, row) => {
    chart.querySelector("output").textContent = charts[row][index];
    chart.querySelector("line").setAttribute("transform", `translate(${index + 0.5})`);
  });
  document.querySelector(".day.now")?.classList.remove("now");
  byId(`day-${day.number}`)?.classList.add("now");
}

function step(by) {
  slider.valueAsNumber += by;
  show();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  if (slider.value === slider.max) step(-days.length);
  byId("play").textContent = "Pause";
  // A long journey plays in about half a minute.
  const wait = Math.max(20, Math.min(700, 30000 / days.length));
  timer = setInterval(() => (slider.value === slider.max ? pause() : step(1)), wait);
}

slider.addEventListener("input", show);
byId("play").addEventListener("click", () => (timer ? pause() : play()));
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && event.target !== slider && !event.altKey && !event.metaKey) step(by);
});
show();
