import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

const BIN = resolve('dist/cli/main.js');
// On Linux, maxRSS starts at that of the parent.
const REPORT = `import { existsSync, readFileSync } from 'node:fs';
process.on('exit', () => {
  const [usage, status] = [process.resourceUsage(), '/proc/self/status'];
  const peakKilobytes = existsSync(status) ? +/VmHWM:\\s*(\\d+)/.exec(readFileSync(status))[1] : usage.maxRSS;
  console.error(JSON.stringify({ ...usage, peakKilobytes }));
});`;

/** Processor time, which other work on the machine hardly changes, and peak memory. */
export function costOfCommand(folder, line) {
  const args = ['--import', `data:text/javascript,${encodeURIComponent(REPORT)}`, BIN, ...line.split(' ')];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${line}: ${stderr}`);
  const { userCPUTime, systemCPUTime, peakKilobytes } = JSON.parse(stderr.trim().split('\n').at(-1));
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: peakKilobytes / 1024 };
}
