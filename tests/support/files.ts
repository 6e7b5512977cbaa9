import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const fixturePath = (path) => fileURLToPath(new URL(`../fixtures/${path}`, import.meta.url));
export const fileAt = (path) => ({ name: basename(path), bytes: new Uint8Array(readFileSync(path)) });
export const fixture = (path) => fileAt(fixturePath(path));
export const jsonAt = (path) => JSON.parse(readFileSync(path, 'utf8'));
export const textFile = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });

/** Other people's maps stay outside the repository. Tests that need them are skipped without this folder. */
const SAMPLES = process.env.SANDTABLE_SAMPLES;
if (SAMPLES && !existsSync(SAMPLES)) throw new Error(`SANDTABLE_SAMPLES is ${SAMPLES}, which does not exist.`);
export const lacksSamples = !SAMPLES;
export const samplePath = (path) => join(SAMPLES, path);
export const sample = (path) => fileAt(samplePath(path));
