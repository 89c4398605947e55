// Counts down a code's life, and takes it off the screen when it is over. The server keeps its own time.
const code = document.querySelector("[data-seconds]");
const ends = Date.now() + code.dataset.seconds * 1000;

const ticking = setInterval(() => {
  const left = Math.round((ends - Date.now()) / 1000);
  if (left > 0) {
    code.querySelector("[role=timer]").textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  } else {
    code.textContent = "Time over: that code no longer works.";
    clearInterval(ticking);
  }
}, 1000);
