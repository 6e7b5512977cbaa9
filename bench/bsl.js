// Parses the largest level under SANDTABLE_ONI, an IGMD folder, once and cold, as opening it does.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkedProgram } from '../src/atmosphere/core';

function scriptsIn(folder) {
  const names = readdirSync(folder).filter((name) => /\.bsl$/i.test(name));
  return names.map((name) => ({ name, bytes: new Uint8Array(readFileSync(join(folder, name))) }));
}

/** The game's scripts cannot be shipped. This is our own street's, repeated up to the size of its largest level. */
function standIn() {
  const text = readFileSync('assets/oni/street_main.bsl', 'utf8');
  const copyOf = (index) => text.replace(/\b(main|fog_bank|blinded|cutscene)\b/g, `$1${index}`);
  const copies = Array.from({ length: Math.ceil(80_000 / text.length) }, (_, index) => copyOf(index));
  return [{ name: 'streets.bsl', bytes: new TextEncoder().encode(copies.join('')) }];
}

const sizeOf = (scripts) => scripts.reduce((sum, { bytes }) => sum + bytes.length, 0);

export function parseLargestLevel() {
  const root = process.env.SANDTABLE_ONI;
  const levels = root
    ? readdirSync(root, { withFileTypes: true }).flatMap((entry) =>
        entry.isDirectory() ? [[entry.name, scriptsIn(join(root, entry.name))]] : [],
      )
    : [['a stand-in', standIn()]];
  const [[name, scripts]] = levels.sort(([, a], [, b]) => sizeOf(b) - sizeOf(a));
  const start = performance.now();
  checkedProgram(scripts);
  return { name, kilobytes: Math.round(sizeOf(scripts) / 1000), milliseconds: performance.now() - start };
}
