// Bundles frontend/assets/ into frontend/static/, or into the folder that is named: `make generated`.
// With --watch it goes on doing so.

import { context } from "esbuild";

const [outdir = "frontend/static/bundles"] = process.argv.slice(2).filter((word) => word !== "--watch");
const common = {
  outdir,
  bundle: true,
  minify: true,
  charset: "utf8",
  external: ["*.woff2"],
  target: ["safari16", "chrome111", "firefox121"],
  logLevel: "warning",
};
const bundlers = await Promise.all([
  context({
    ...common,
    entryPoints: {
      main: "frontend/assets/js/main.js",
      appearance: "frontend/assets/js/appearance.js",
      styles: "frontend/assets/css/main.css",
      pages: "frontend/assets/css/pages.css",
    },
  }),
  // It makes room.js, room-game.js and, of what both need, room-chunk.js. Their folder's name has the release's hash.
  context({
    ...common,
    entryPoints: { room: "frontend/assets/js/room.js" },
    format: "esm",
    splitting: true,
    chunkNames: "room-[name]",
  }),
]);

for (const bundler of bundlers) {
  if (process.argv.includes("--watch")) await bundler.watch();
  else await bundler.rebuild().finally(() => bundler.dispose());
}
