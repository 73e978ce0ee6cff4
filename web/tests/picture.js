// Takes the README's picture of the page, which `.ci/page` has built.

import { join } from "node:path";
import { PROJECT, waitForText, visit, WAR } from "./support.js";

await visit(
  `${WAR}/cycle=270`,
  async (page) => {
    await waitForText(page, ".status", "Cycle 270");
    await page.locator(".plot svg").waitFor();
    await page.locator(".feed li").first().waitFor();
    await page.screenshot({ path: join(PROJECT, "docs/pictures/page.png") });
  },
  { viewport: { width: 1280, height: 750 } },
);
