// Takes the README's picture of the built page.

import { launch, verdict, WEB } from "./tests/browser.js";

const site = await launch();
try {
  const page = await site.open({ deviceScaleFactor: 1.5 });
  await verdict(page);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.screenshot({ path: `${WEB}../docs/playground.png` });
} finally {
  await site.close();
}
