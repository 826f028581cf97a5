// For `cargo bench`. Prints a page's milliseconds to its first frame, and its best round's seconds.
import { chromium, open } from "./support.js";

const [file, ...counts] = process.argv.slice(2);
const browser = await chromium();
const prepare = () => {
  const note = () => (window.firstFrameMs ??= performance.now());
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-frame"] });
};
const tab = await open(browser, file, { address: "#frame=0", prepare });
const measure = ([warmUpFrames, roundFrames, rounds]) => {
  const time = (frames) => {
    const startMs = performance.now();
    for (let frame = 0; frame < frames; frame++) page.player.runFrame();
    return (performance.now() - startMs) / 1000;
  };
  time(warmUpFrames);
  const seconds = Array.from({ length: rounds }, () => time(roundFrames));
  return `${window.firstFrameMs} ${Math.min(...seconds)}`;
};
console.log(await tab.evaluate(measure, counts.map(Number)));
await browser.close();
