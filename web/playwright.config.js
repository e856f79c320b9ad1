// `cargo xtask test` runs this, with the browser in ESTIBA_BROWSER and the executable in ESTIBA.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/playwright",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: {
    locale: "en-GB",
    launchOptions: {
      executablePath: process.env.ESTIBA_BROWSER,
      args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
    },
  },
});
