// What exporting the largest level as a scene costs, through the built command line: node bench/scene.js
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runnerImport } from 'vite';
import { costOfCommand } from './command-cost.js';

const SETTINGS = { 'The usual': '--scene', 'The most': '--scene --error 0.1 --texture 8192' };

const folder = mkdtempSync(join(tmpdir(), 'sandtable-'));
const { module } = await runnerImport('./bench/scene-level.js', { logLevel: 'error' });
writeFileSync(join(folder, 'a.sandtable'), module.largestLevelFile());
console.log('| Settings | File | Processor time | Peak memory |\n| --- | --- | --- | --- |');
for (const [name, flags] of Object.entries(SETTINGS)) {
  const { seconds, megabytes } = costOfCommand(folder, `convert a.sandtable a.glb ${flags}`);
  const fileMebibytes = statSync(join(folder, 'a.glb')).size / 2 ** 20;
  console.log(`| ${name} | ${fileMebibytes.toFixed(0)} MiB | ${seconds.toFixed(0)} s | ${megabytes.toFixed(0)} MiB |`);
}
rmSync(folder, { recursive: true });
