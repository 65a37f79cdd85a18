// Bundles frontend/assets/ into frontend/static/, or into the folder that is named: `make generated`.
// With --watch it goes on doing so.

import { context } from "esbuild";

const [outdir = "frontend/static/bundles"] = process.argv.slice(2).filter((word) => word !== "--watch");
const bundler = await context({
  entryPoints: {
    main: "frontend/assets/js/main.js",
    appearance: "frontend/assets/js/appearance.js",
    styles: "frontend/assets/css/main.css",
    pages: "frontend/assets/css/pages.css",
  },
  outdir,
  bundle: true,
  minify: true,
  charset: "utf8",
  external: ["*.woff2"],
  target: ["safari16", "chrome111", "firefox121"],
  logLevel: "warning",
});

if (process.argv.includes("--watch")) await bundler.watch();
else await bundler.rebuild().finally(() => bundler.dispose());
