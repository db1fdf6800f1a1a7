import { defineConfig } from "vite";

export default defineConfig({
  // Relative paths let the page work from any folder of any host.
  base: "./",
  // Older targets would have `light-dark()` and nested rules rewritten.
  build: { target: ["chrome123", "firefox120", "safari17.5"], modulePreload: false },
  worker: { format: "es" },
});
