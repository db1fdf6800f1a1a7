import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = 4188;
const FOLDER = "/some/folder/";
const baseURL = `http://127.0.0.1:${PORT}${FOLDER}`;
const executablePath =
  process.env.CHROMIUM ?? execSync("command -v chromium || true").toString().trim();
const wide = { viewport: { width: 1280, height: 800 } };
const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    baseURL,
    launchOptions: { executablePath },
    actionTimeout: 20_000,
    contextOptions: { reducedMotion: "reduce" },
  },
  webServer: {
    command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort --base ${FOLDER}`,
    url: baseURL,
  },
  // Comparisons with the command line do not depend on the width, and so run once.
  projects: [
    { name: "node", testMatch: "*.node.js" },
    { name: "wide", testMatch: "*.spec.js", use: wide },
    { name: "phone", testMatch: "*.spec.js", use: phone, grepInvert: /command line/ },
    { name: "webdriver", testMatch: "*.webdriver.js" },
    { name: "bench", testMatch: "*.bench.js", use: wide },
  ],
});
