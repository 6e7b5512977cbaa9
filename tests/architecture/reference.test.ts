// Three pages of the reference are written from the mechanics' descriptions. `npm run docs` renews them.
import { format } from 'prettier';
import { expect, it } from 'vitest';
import { allCommands } from '../../src/app/commands';
import { PAGES } from '../../src/app/pages';
import { ARCHIVE_EXTENSIONS, idsOf } from '../../src/store';
import { keyNamesOf } from '../../src/ui/key-names';
import { REGISTRY } from '../support/store';

const code = (text) => (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``);
const codes = (texts) => texts.map(code).join(', ');

function table(header, rows) {
  const line = (cells) => `| ${cells.map((cell) => String(cell).replaceAll('|', '\\|')).join(' | ')} |`;
  return [header, header.map(() => '-'), ...rows].map(line).join('\n');
}

function sections(items, headingOf, header, rowOf) {
  return [...new Set(items.map(headingOf))].flatMap((heading) => [
    `## ${heading}`,
    table(header, items.filter((item) => headingOf(item) === heading).map(rowOf)),
  ]);
}

async function expectPage(name, title, ...parts) {
  const note = '<!-- Written by `npm run docs` from the descriptions in the code. Do not edit it by hand. -->';
  const text = await format([`# ${title}`, note, ...parts].join('\n\n'), { parser: 'markdown' });
  await expect(text).toMatchFileSnapshot(`../../docs/reference/${name}.md`);
}

it('lists every key', () => {
  const keyed = [...allCommands(REGISTRY, PAGES).values()].filter(({ keys }) => keys?.length);
  const items = [
    ...keyed.map((command) => ({ ...command, keys: keyNamesOf(command) })),
    ...REGISTRY.controls.filter(({ isHintOnly }) => !isHintOnly),
  ];
  const headingOf = ({ group, modes }) => group ?? REGISTRY.modes.get(modes?.[0])?.label ?? 'Anywhere';
  const rowOf = ({ keys, label, help }) => [codes(keys), label, help ?? ''];
  return expectPage(
    'keys',
    'Mouse and keys',
    'These are the keys on QWERTY; see [other layouts and touch](input.md). On a Mac, Cmd stands for Ctrl. `?` shows a shorter list in the app, and Ctrl+K also finds the commands that have no key.',
    ...sections(items, headingOf, ['Keys', 'Command', 'What it does'], rowOf),
  );
});

function valuesOf(param) {
  if (param.kind === 'switch') return 'true or false';
  if (param.kind === 'choice') return codes(Object.keys(param.choices));
  if (!param.write) return param.unit;
  return `${param.min} to ${param.max} ${param.unit}`.trim();
}

it('lists every parameter', () => {
  const ownerOf = (param) =>
    REGISTRY.mechanics.find(({ params = [] }) =>
      (typeof params === 'function' ? params(REGISTRY.tools) : params).some(({ id }) => id === param.id),
    );
  const rowOf = (param) => [code(param.id), `${valuesOf(param)}${param.write ? '' : ' (read-only)'}`, param.help];
  return expectPage(
    'parameters',
    'Parameters',
    'These are the ids that `get` and `set` take; see [the interface](../interface.md). Ctrl+K finds each by its id or its label.',
    ...sections(
      [...REGISTRY.params.values()],
      (param) => ownerOf(param)?.label ?? 'View, camera and clock',
      ['Id', 'Values', 'Meaning'],
      rowOf,
    ),
  );
});

it('lists every format', () => {
  const extensionsOf = ({ fileTypes }) => codes(fileTypes.map(({ extension }) => `.${extension}`));
  const OWN_FLAGS = { scene: 'With `--scene`', jass: 'No: `fly --library jass`', lua: 'No: `fly --library lua`' };
  const isForConvert = ({ id, extension }) => OWN_FLAGS[id] ?? (extension ? 'With `--preset`' : 'By extension');
  return expectPage(
    'formats',
    'Formats',
    '## What opens',
    `Files open loose, from a folder, or from an archive (${codes(ARCHIVE_EXTENSIONS.map((name) => `.${name}`))}). An extension that stands in two rows is told apart by the file's content, or by what comes with it.`,
    table(
      ['What', 'Extensions'],
      REGISTRY.importers.map((importer) => [importer.label, extensionsOf(importer)]),
    ),
    '## What is written',
    'These are the ids that `export` takes, in any letter case; see [the interface](../interface.md).',
    table(
      ['Id', 'What', 'On the command line, with `convert`'],
      REGISTRY.exporters.map((exporter) => [
        codes(idsOf(exporter)),
        exporter.label,
        exporter.writeLevel ? isForConvert(exporter) : '',
      ]),
    ),
  );
});
