import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { allCommands } from '../../src/app/commands';
import { PAGES } from '../../src/app/pages';
import { setParam, suits } from '../../src/store';
import { allEntries } from '../../src/ui/palette/entries';
import { matching } from '../../src/ui/palette/matching';
import { openStore, REGISTRY } from '../support/store';

const commands = allCommands(REGISTRY, PAGES);
const store = openStore();
const found = (query, from = store) => matching(allEntries({ store: from, commands }), query);
const labels = (query, from) => found(query, from).map(({ label }) => label);

beforeAll(() => vi.stubGlobal('document', { querySelectorAll: () => [] }));
afterAll(() => vi.unstubAllGlobals());

it.each([...REGISTRY.modes.keys()])('in %s mode, finds erosion, and every command by its label', (mode) => {
  const inMode = openStore();
  setParam(inMode, 'mode', mode);
  expect(labels('erode', inMode)).toEqual([
    'Erode the whole map: hydraulic',
    'Erode the whole map: thermal',
    'Hydraulic erosion',
    'Thermal erosion',
  ]);
  const entries = allEntries({ store: inMode, commands });
  const wanted = [...commands.values()]
    .filter((command) => suits(command, inMode.getState().level))
    .map((command) => command.labelIn?.(inMode.getState()) ?? command.label);
  expect(wanted.filter((label) => !matching(entries, label).some((entry) => entry.label === label))).toEqual([]);
});

it.each(
  Object.entries({
    erosion: 'Thermal erosion',
    rain: 'Hydraulic erosion',
    import: 'Open…',
    load: 'Open…',
    generate: 'New…',
    'new map': 'New…',
    'export heightmap': 'Unity…',
    'png heightmap': '16-bit PNG (.png)…',
    blur: 'Smooth',
    texture: 'Paint',
    painting: 'Paint',
    lake: 'Water',
    rivers: 'River',
    spline: 'Road',
    mirror: 'Symmetry on and off',
    foliage: 'Scatter',
    forest: 'Scatter',
    ruler: 'Measure',
    tape: 'Measure',
    explain: 'Inspect',
    crumble: 'Thermal erosion',
    'frame on': 'Next frame',
    'let go': 'Reset pose',
    'select nothing': 'Deselect',
    'roll the seed': 'Random seed',
    'mount at the pointer': 'Ride from the pointer',
    'field of view': 'Vertical FOV',
    'draw distance': 'Far plane',
    haze: 'Fog start',
    'fog off': 'Clear view',
    'hide ui': 'Hide panels',
    fullscreen: 'Hide panels',
    'brush size': 'Larger',
    move: 'Select',
    cube: 'Box',
    spawn: 'Horse start',
    dragon: 'Flyer',
    robot: 'Unit',
    animation: 'Script',
    playtest: 'Ride',
    shortcuts: 'Help',
    zoom: 'Frame',
    resolution: 'Resize…',
    capture: 'Save a screenshot',
    'fog color': 'Fog colour from the sky',
    night: 'Sky',
    unreal: 'Unreal…',
  }),
)('"%s" has %s among its first five', (query, label) => expect(labels(query).slice(0, 5)).toContain(label));

it('lists a command that cannot run now last, and only when it is searched for', () => {
  expect(found('duplicate').slice(-2)).toMatchObject([
    { label: 'Duplicate', isDisabled: true },
    { label: 'Duplicate node', isDisabled: true },
  ]);
  expect(labels('')).not.toContain('Duplicate');
});
