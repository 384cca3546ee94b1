// Telling a person who looks elsewhere that a question is waiting.

const MARK = "● ";

/** Keeps a mark in the title of a hidden tab, until `signal` aborts. */
export function markTitle(signal: AbortSignal) {
  const sync = () => {
    const isMarked = document.title.startsWith(MARK);
    const shouldBe = document.hidden && !signal.aborted;
    if (shouldBe && !isMarked) document.title = MARK + document.title;
    if (!shouldBe && isMarked) document.title = document.title.slice(MARK.length);
  };
  // The host rewrites the title as it likes, and another card may remove the mark.
  const observer = new MutationObserver(sync);
  const title = document.querySelector("title");
  if (title) observer.observe(title, { childList: true });
  document.addEventListener("visibilitychange", sync, { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    sync();
  });
  sync();
}

/** Raises a desktop notification if the tab is hidden, and withdraws it when `signal` aborts. */
export function notifyDesktop(notebook: string, question: string, signal: AbortSignal) {
  if (!document.hidden || globalThis.Notification?.permission !== "granted") return;
  try {
    // With one tag, many cards at once make one notification.
    const options = { body: question, tag: `askcard:${notebook}` };
    const notice = new Notification(`A question waits in ${notebook}`, options);
    notice.onclick = () => focus();
    signal.addEventListener("abort", () => notice.close());
  } catch {
    // Phones allow them only from a service worker.
  }
}

export function chime() {
  try {
    const audio = new AudioContext();
    const tone = new OscillatorNode(audio, { frequency: 660 });
    const volume = new GainNode(audio, { gain: 0.1 });
    tone.frequency.setValueAtTime(880, 0.12);
    volume.gain.setTargetAtTime(0, 0.2, 0.08);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    setTimeout(() => audio.close(), 800);
  } catch {
    // No audio here; the card is no worse for it.
  }
}

/** Inline, since marimo's page has none of the card's styles. */
export const UNSEEN =
  "position:absolute;top:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)";

/** Screen readers announce a change to a live region, not the text that it was born with. */
export const ANNOUNCE_DELAY_MS = 100;

/** Outside the card, which is about to be replaced by its record. */
export function announceSent() {
  const region = document.body.appendChild(document.createElement("div"));
  Object.assign(region, { role: "status", style: UNSEEN });
  setTimeout(() => region.append("Sent."), ANNOUNCE_DELAY_MS);
  setTimeout(() => region.remove(), 3000);
}
