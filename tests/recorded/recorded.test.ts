// The JSON files here were recorded from a release. Add to them, but change an entry only to correct a wrong result.
import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { fixture } from '../support/files';
import { readGround } from '../support/ground-files';
import { REGISTRY } from '../support/store';
import { outcomeOf, promisesIn, sha256 as hashOf, withoutNewExtensions } from './command-line';
import commandLine from './command-line.json';
import levelFiles from './level-files.json';
import params from './params.json';
import presetFiles from './preset-files.json';

/** A preset's zip may gain files and figures. Those of the released ones that are named here changed on purpose. */
const CHANGED_IN_PRESET = {
  // Its splat maps have a side of 2ⁿ, as Unity wants.
  unity: /^(README|splat-)/,
  // It is padded to whole components, and not resampled to a square.
  unreal: /^(README|heightmap|layer-|Resolution|Scale|Location)/,
  godot: /^README/,
  // The PNG holds its scale as text.
  spring: /^(README|heightmap)/,
};
/** The release wrote only a map's heights, and warned of the water and trees that are now written too. */
const MAP_LINE = 'convert v2.sandtable out.w3x';
const otherLines = Object.entries(commandLine).filter(([line]) => !(line in presetFiles) && line !== MAP_LINE);

describe('as released', () => {
  it('every parameter has its id, its kind, its unit and its range', () => {
    const described = Object.keys(params).map((id) => {
      const { kind, unit, min, max, choices, write } = REGISTRY.params.get(id) ?? {};
      // A choice may gain values. It must keep the released ones.
      const released = params[id].split(/[ |]/);
      const kept = Object.keys(choices ?? {}).filter((choice) => released.includes(choice));
      const range = kind === 'number' ? `${min} to ${max} ${unit}` : kept.join('|');
      return [id, `${write ? '' : 'read-only '}${kind} ${range}`.trim()];
    });
    expect(Object.fromEntries(described)).toEqual(params);
  });

  it.each(Object.entries(levelFiles))('%s saves to the same bytes', (name, sha256) => {
    expect(outcomeOf(`convert ${name} out.sandtable`).files).toEqual({ 'out.sandtable': sha256 });
  });

  it.each(Object.entries(presetFiles))('sandtable %s has the same files and figures', (line, released) => {
    const changed = CHANGED_IN_PRESET[line.split(' ').at(-1)];
    const { status, stderr, files } = outcomeOf(line, unzipSync);
    const zip = files['out.zip'];
    expect(status).toBe(0);
    expect(Object.keys(zip)).toEqual(expect.arrayContaining(Object.keys(released)));
    const kept = Object.entries(released).filter(([path]) => !changed.test(path));
    // The plain RAW has gained a watermark, and the copy with the scale in its name has the released bytes.
    const copyOf = (path) =>
      path.startsWith('heightmap') ? Object.keys(zip).find((other) => /^heightmap_/.test(other)) : path;
    expect(kept.map(([path]) => [path, hashOf(zip[copyOf(path)])])).toEqual(kept);
    const figuresIn = (text) => /^out\.zip: (.*)\.\n/.exec(text)[1].split('; ');
    const keptFigures = figuresIn(commandLine[line].stderr).filter((figure) => !changed.test(figure));
    expect(figuresIn(stderr)).toEqual(expect.arrayContaining(keptFigures));
  });

  it(`sandtable ${MAP_LINE} rounds the same heights, and now writes the level's trees`, async () => {
    const { status, stderr, files } = outcomeOf(MAP_LINE, (bytes) => new Uint8Array(bytes));
    expect([status, stderr.split('\n')[0]]).toEqual([0, commandLine[MAP_LINE].stderr.split('\n')[0]]);
    const { trees } = await readGround({ name: 'out.w3x', bytes: files['out.w3x'] });
    const { props } = (await readGround(fixture('levels/v2.sandtable'))).level.placement;
    const placesOf = (list) => list.map(({ kind, x, z }) => `${kind} ${x.toFixed(3)} ${z.toFixed(3)}`).sort();
    expect(placesOf(trees)).toEqual(placesOf(props));
  });

  it.each(otherLines)('sandtable %s gives the same output', (line, outcome) => {
    const { stdout, stderr, ...others } = outcomeOf(line);
    const isHelp = line.endsWith('--help');
    if (isHelp) expect(promisesIn(stdout)).toEqual(expect.arrayContaining(promisesIn(outcome.stdout)));
    expect({
      ...others,
      stdout: isHelp ? outcome.stdout : stdout,
      stderr: withoutNewExtensions(stderr, outcome.stderr),
    }).toEqual(outcome);
  });
});
