import { defineConfig } from "vite";

export default defineConfig({
  // Relative paths let the page work from any folder of any host.
  base: "./",
  build: {
    // Older targets would have `light-dark()` and nested rules rewritten.
    target: ["chrome123", "firefox120", "safari17.5"],
    modulePreload: false,
    license: { fileName: "licenses-javascript.txt" },
  },
  worker: { format: "es" },
});
