// What exporting the largest level for each engine costs, through the built command line: node bench/presets.js
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runnerImport } from 'vite';
import { costOfCommand } from './command-cost.js';

const folder = mkdtempSync(join(tmpdir(), 'sandtable-'));
const { module } = await runnerImport('./bench/scene-level.js', { logLevel: 'error' });
writeFileSync(join(folder, 'a.sandtable'), module.largestLevelFile());
console.log('| Preset | File | Processor time | Peak memory |\n| --- | --- | --- | --- |');
for (const preset of ['unity', 'unreal', 'godot']) {
  const { seconds, megabytes } = costOfCommand(folder, `convert a.sandtable a.zip --preset ${preset}`);
  const fileMebibytes = statSync(join(folder, 'a.zip')).size / 2 ** 20;
  console.log(
    `| ${preset} | ${fileMebibytes.toFixed(0)} MiB | ${seconds.toFixed(0)} s | ${megabytes.toFixed(0)} MiB |`,
  );
}
rmSync(folder, { recursive: true });
