// Runs the built command line on our own files, and sums up what it prints and writes.
import { createHash } from 'node:crypto';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sandtable } from '../support/cli';
import { fixturePath } from '../support/files';

const LONGEST_KEPT_TEXT = 3000;
const RIDE = {
  version: 1,
  ticks: 300,
  input: [
    { tick: 0, x: 0, y: 1, sprint: true },
    { tick: 120, x: 0.7, y: 0.7, sprint: false },
  ],
};

export const sha256 = (content) => createHash('sha256').update(content).digest('hex');
const keptText = (text) => (text.length > LONGEST_KEPT_TEXT ? `sha256 ${sha256(text)}` : text);

/** `line` is what follows `sandtable`. Files that it should write are named `out…`. */
export function outcomeOf(line, summaryOf = sha256) {
  const folder = mkdtempSync(join(tmpdir(), 'sandtable-'));
  try {
    for (const inputs of ['levels', 'geotiff', 'planets', '../../assets'])
      cpSync(fixturePath(inputs), folder, { recursive: true });
    writeFileSync(join(folder, 'ride.json'), JSON.stringify(RIDE));
    const { status, stdout, stderr } = sandtable(folder, ...line.split(' '));
    const written = readdirSync(folder, { recursive: true }).filter((path) => /^out.*\./.test(path));
    const files = Object.fromEntries(written.sort().map((path) => [path, summaryOf(readFileSync(join(folder, path)))]));
    return { status, stdout: keptText(stdout), stderr: keptText(stderr), files };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A list of extensions in a message may grow. This leaves out those that the recorded message lacks. */
export function withoutNewExtensions(text, recorded) {
  return text.replace(/, \.\w+/g, (item) => (new RegExp(`\\${item.slice(2)}\\b`).test(recorded) ? item : ''));
}

/** Help may grow and be reworded, but keeps its usage line, its commands, its options and its extensions. */
export const promisesIn = (help) => help.match(/^Usage:.*|^ {2}[a-z]+\b|(?<= )(--?[a-z][\w-]*|\.[a-z]\w+)/gm);
