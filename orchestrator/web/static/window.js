// Client-side behavior of a window: the URL, the notification chime, double clicks, and the menu on a narrow screen.

const MIN_CHIME_INTERVAL_MS = 1000;
const NOTE_INTERVAL_SECONDS = 0.13;
const NOTE_DURATION_SECONDS = 0.4;
const SUCCESS_FREQUENCIES_HZ = [659, 880];
const FAILURE_FREQUENCIES_HZ = [440, 330];

// Remove the token from the address bar. auth_middleware.py explains the random root path.
const rootPath = new URL(document.currentScript.src).pathname.replace("/static/window.js", "");
localStorage.rootPath = rootPath;
history.replaceState(null, "", location.pathname.startsWith(rootPath) ? location.pathname : rootPath + location.pathname);

let audioContext;
let lastChimeTime = 0;

// Play two notes, rising if isSuccess. Browsers block audio until the user has interacted with the page.
function playChime(isSuccess) {
  if (!navigator.userActivation.hasBeenActive || Date.now() - lastChimeTime < MIN_CHIME_INTERVAL_MS) return;
  lastChimeTime = Date.now();
  audioContext ??= new AudioContext();
  const frequencies = isSuccess ? SUCCESS_FREQUENCIES_HZ : FAILURE_FREQUENCIES_HZ;
  frequencies.forEach((frequency, index) => {
    const startTime = audioContext.currentTime + index * NOTE_INTERVAL_SECONDS;
    const endTime = startTime + NOTE_DURATION_SECONDS;
    const oscillator = new OscillatorNode(audioContext, { frequency });
    const gainNode = new GainNode(audioContext);
    gainNode.gain.setValueAtTime(0.08, startTime).exponentialRampToValueAtTime(0.001, endTime);
    oscillator.connect(gainNode).connect(audioContext.destination);
    oscillator.start(startTime);
    oscillator.stop(endTime);
  });
}

// The second click of a double click would repeat a request, or hit whatever has replaced the button since the first.
addEventListener("click", (event) => {
  const isRepeat = event.detail > 1 && event.target.closest(".button, .q-dialog__backdrop");
  if (isRepeat && !event.target.closest(".panel .pager")) event.stopPropagation();
}, { capture: true });

addEventListener("click", (event) => {
  if (event.target.closest("a")) document.body.classList.remove("menu-open");
});
