// Breaks each import rule in a scratch tree, and runs the same command and rules as CI on it.
import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, relative, resolve } from 'node:path/posix';
import { expect, it } from 'vitest';
import { scratchFolder } from '../support/folders';

/** The rule, the importing file and what it imports, under src. */
const BREACHES = [
  ['only-the-lists-name-mechanics', 'store/a', 'flight/core/index'],
  ['only-the-lists-name-mechanics', 'ui/a', 'terrain/model/index'],
  ['only-the-lists-name-mechanics', 'render/a', 'atmosphere/core/index'],
  ['only-the-lists-name-mechanics', 'app/a', 'planet/page'],
  ['only-entry-files-import-the-lists', 'ui/b', 'mechanics'],
  ['ties-are-declared', 'flight/ties', 'planet/model/index'],
  ['ties-are-declared', 'novel/model/a', 'placement/model/index'],
  ['ties-use-entry-points', 'flight/model/a', 'placement/model/inner'],
  ['ties-to-removable-mechanics-are-in-one-file', 'cob/model/a', 'mounts/model/index'],
  ['models-are-headless', 'cob/model/b', 'ui/dom'],
  ['store-is-headless', 'store/b', 'render/stage'],
  ['store-through-its-entry-point', 'ui/c', 'store/inner'],
  ['cores-are-pure', 'cob/core/a', 'store/index'],
  ['cores-through-entry-points', 'cob/view/a', 'cob/core/inner'],
  ['common-stands-alone', 'common/a', 'terrain/core/index'],
  ['views-and-panels-stay-apart', 'cob/view/b', 'cob/panel/index'],
  ['nothing-imports-the-app', 'ui/d', 'app/files'],
  ['only-commands-import-the-cli', 'cob/view/c', 'cli/io'],
  ['cli-has-no-browser-code', 'cob/cli', 'ui/dom'],
  ['node-only-in-cli', 'ui/e', 'node:fs'],
  ['no-cycles', 'ui/ring', 'ui/round'],
  ['no-cycles', 'ui/round', 'ui/ring'],
];

const ALLOWED = [
  ['store/index', 'terrain/core/index'],
  ['mechanics', 'flight/model/index'],
  ['app/main', 'mechanics'],
  ['cob/ties', 'mounts/model/index'],
  ['flight/model/b', 'placement/core/index'],
  ['novel/model/index', 'store/index'],
  ['planet/cli', 'cli/io'],
];

/** The exit status of the check, and its report. */
function check(imports) {
  const files = { 'tsconfig.json': '{ "include": ["src"] }' };
  for (const [, to] of imports) if (!to.startsWith('node:')) files[`src/${to}.ts`] = 'export {};';
  for (const [from, to] of imports)
    files[`src/${from}.ts`] = `import '${to.startsWith('node:') ? to : `./${relative(dirname(from), to)}`}';`;
  const { pathOf } = scratchFolder({ ...files, '.dependency-cruiser.cjs': readFileSync('.dependency-cruiser.cjs') });
  const program = resolve('node_modules/dependency-cruiser/bin/dependency-cruise.mjs');
  const { status, stdout } = spawnSync(process.execPath, [program, 'src'], { cwd: pathOf(), encoding: 'utf8' });
  rmSync(pathOf(), { recursive: true });
  return { status, report: stdout.replace(/\s+/g, ' ') };
}

it('passes what the architecture allows', () => {
  expect(check(ALLOWED)).toEqual({ status: 0, report: expect.stringContaining('no dependency violations') });
});

it('fails on a breach of any rule, and names it', () => {
  const { status, report } = check(BREACHES.map(([, ...edge]) => edge));
  expect(status).toBeGreaterThan(0);
  // A cycle is reported once, from one of its files.
  for (const [rule, from] of BREACHES.slice(0, -1)) expect(report).toContain(`error ${rule}: src/${from}.ts`);
});

it('has a breach here for every rule', () => {
  const { forbidden } = createRequire(import.meta.url)('../../.dependency-cruiser.cjs');
  expect(new Set(forbidden.map(({ name }) => name))).toEqual(new Set(BREACHES.map(([rule]) => rule)));
});
