// The list and the mend on the largest Warcraft map, the mend against brute force, and both on any maps given.
// Usage: node bench/lurches.js [MAP.w3x…]
import { build } from 'vite';

const OUT = 'node_modules/.cache/bench/lurches';

await build({
  logLevel: 'error',
  publicDir: false,
  build: {
    outDir: OUT,
    ssr: 'bench/lurches-in-node.js',
    rolldownOptions: { output: { entryFileNames: 'bench.mjs', chunkFileNames: '[name].mjs' } },
  },
});
const { bruteForce, largestMap, realMaps } = await import(`../${OUT}/bench.mjs`);
const paths = process.argv.slice(2);
if (paths.length > 0) await realMaps(paths);
else {
  largestMap();
  bruteForce();
}
