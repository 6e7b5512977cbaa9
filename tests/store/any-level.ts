// Levels as users make them: a fixture or a small terrain, and then any run of edits through the store's own doors.
import fc from 'fast-check';
import { readdirSync } from 'node:fs';
import { editScript } from '../../src/atmosphere/model';
import { editSource } from '../../src/cob/model';
import { InputError } from '../../src/common/errors';
import { beginSession, stopSession } from '../../src/mounts/model';
import { PROP_KINDS } from '../../src/placement/core';
import { addThing, deleteSelected, turnSelected } from '../../src/placement/model';
import * as planets from '../../src/planet/core';
import { editLevelPlanet, editPlanet, planetOf, takeCut } from '../../src/planet/model';
import * as table from '../../src/store';
import { addLayer, applyDabs, BRUSHES, MATERIALS } from '../../src/terrain/core';
import { addBookmark } from '../../src/views/model';
import { fileAt, fixture, fixturePath, textFile } from '../support/files';
import { readLevelFile } from '../support/levels';
import { boxObj } from '../support/models';
import { openInto, openStore, REGISTRY } from '../support/store';
import { terrainOf } from '../support/terrain';

const PLANETS = fixturePath('../../assets/planets');
export const LEVEL_FIXTURES = readdirSync(fixturePath('levels')).map((name) => fixture(`levels/${name}`));

// JSON has no −0, and nothing in a level tells it from 0.
const between = (min, max) => fc.double({ min, max, noNaN: true }).map((value) => value + 0);
const share = fc.oneof(
  between(0, 1),
  fc.integer({ min: 0, max: 1000 }).map((thousandths) => thousandths / 1000),
);
const place = { x: share.map((at) => 300 * at - 150), z: share.map((at) => 16 * at - 8) };
const stance = { ...place, headingDegrees: between(-180, 180) };
const text = fc.string({ unit: 'grapheme', maxLength: 30 });
const record = (fields) => fc.record(fields, { noNullPrototype: true });

const change = (store, changes) => table.edit(store, 'Change', (level) => ({ ...level, ...changes }));

function valueFor(param, at) {
  if (param.kind === 'switch') return at < 0.5;
  if (param.kind === 'number') return param.min + at * (param.max - param.min);
  const choices = Object.keys(param.choices);
  return choices[Math.floor(at * choices.length) % choices.length];
}

/** Sets every parameter whose id begins so, whichever domain it belongs to. */
async function setParams(store, prefix, shares) {
  const params = [...REGISTRY.params.values()].filter(({ id, write }) => write && id.startsWith(`${prefix}.`));
  for (const [index, param] of params.entries())
    await unlessRefused(() => table.setParam(store, param.id, valueFor(param, shares[index % shares.length])));
}

async function unlessRefused(act) {
  try {
    await act();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

const PREFIXES = [...new Set([...REGISTRY.params.keys()].map((id) => id.split('.')[0]))];
const prop = fc.record(
  { ...stance, kind: fc.constantFrom(...PROP_KINDS), scale: between(0.01, 100), flyOverUnits: between(0, 10_000) },
  { requiredKeys: [...Object.keys(stance), 'kind', 'scale'], noNullPrototype: true },
);

/** Each has what it takes, and what it does with that. */
const EDITS = {
  rename: [text, (store, name) => change(store, { name })],
  sculpt: [
    record({
      ...place,
      brush: fc.constantFrom(...BRUSHES),
      radiusMeters: between(3, 20),
      strength: share,
      falloff: share,
      targetMeters: between(-20, 20),
      material: fc.constantFrom(...MATERIALS),
    }),
    (store, dab) => change(store, { terrain: applyDabs(store.getState().level.terrain, [dab]) }),
  ],
  addLayer: [fc.constant(), (store) => change(store, { terrain: addLayer(store.getState().level.terrain) })],
  plant: [
    fc.array(prop, { maxLength: 4 }),
    (store, props) => change(store, { placement: { ...store.getState().level.placement, props } }),
  ],
  add: [
    fc.tuple(fc.constantFrom(...REGISTRY.things), record(stance)),
    (store, [kind, where]) => addThing(store, kind, where),
  ],
  turn: [between(-720, 720), turnSelected],
  remove: [fc.constant(), deleteSelected],
  set: [
    fc.tuple(fc.subarray(PREFIXES), fc.array(share, { minLength: 1, maxLength: 5 })),
    async (store, [prefixes, shares]) => {
      for (const prefix of prefixes) await setParams(store, prefix, shares);
    },
  ],
  openUnit: [
    text,
    (store, note) =>
      openInto(
        store,
        { ...fixture('cob/rig.s3o'), name: 'rig.s3o' },
        textFile('rig.bos', '#include "lift.h"\npiece base;\nCreate() { move base to y-axis LIFT now; }'),
        textFile('lift.h', `#define LIFT [2] // ${JSON.stringify(note)}`),
      ),
  ],
  typeScript: [text, editSource],
  openTable: [
    fc.integer({ min: 300, max: 1000 }),
    (store, speed) => openInto(store, textFile('Sättel.csv', `---;Run Speed\r\n9001;${speed},5\r\n`)),
  ],
  recordRide: [
    fc.tuple(share, share),
    (store, [x, y]) => {
      beginSession(store, 'record');
      table.updateUi(store, { stick: { ...store.getState().ui.stick, x, y } });
      table.stepClock(store, 5);
      stopSession(store);
    },
  ],
  openScripts: [
    fc.tuple(share, fc.constantFrom('\n', '\r\n')),
    (store, [start, end]) => {
      const main = textFile(
        'main.bsl',
        ['func void main(void) {', `gl_fog_start = ${start.toFixed(3)}`, '}', ''].join(end),
      );
      return openInto(store, main, textFile('Höhle.BSL', '# empty'));
    },
  ],
  typeBsl: [text, editScript],
  openModel: [between(0.1, 500), (store, meters) => openInto(store, boxObj('hall.obj', meters, 3, 4))],
  openPlanet: [
    fc.constantFrom(...readdirSync(PLANETS)),
    (store, name) => openInto(store, { ...fileAt(`${PLANETS}/${name}`), name }),
  ],
  addNode: [
    fc.tuple(fc.constantFrom(...Object.keys(planets.NODE_TYPES)), between(-5000, 5000)),
    (store, [type, x]) => {
      const { definition: planet, layout } = store.getState().level.planet;
      const id = planets.freshId(planet, type);
      editLevelPlanet(store, 'Add a node', {
        definition: planets.withNode(planet, id, planets.newNode(type)),
        layout: { ...layout, [id]: [x, 40] },
      });
    },
  ],
  removeNode: [
    fc.nat(),
    (store, index) =>
      editPlanet(store, 'Delete a node', (planet) => {
        const ids = Object.keys(planet.nodes);
        return ids.length > 0 ? planets.withoutNode(planet, ids[index % ids.length]) : planet;
      }),
  ],
  cut: [
    record({ latitudeDegrees: between(-90, 90), longitudeDegrees: between(-180, 180) }),
    (store, location) => {
      const planet = planetOf(store.getState());
      const site = { ...location, sizeMeters: 512, vertices: 17 };
      takeCut(store, site, planets.terrainOfCut(planet, site, [planets.cutTile(planet, site, 0)]));
    },
  ],
  bookmark: [text, addBookmark],
  keepUnknown: [
    fc.uint8Array({ maxLength: 9 }),
    (store, bytes) =>
      change(store, {
        unknownSections: new Map([
          ['later.json', bytes],
          ['later/a.bin', bytes],
        ]),
      }),
  ],
  undo: [fc.constant(), table.undo],
};

const anyEdit = fc.oneof(...Object.entries(EDITS).map(([name, [takes]]) => fc.tuple(fc.constant(name), takes)));
const STARTS = [
  ...LEVEL_FIXTURES.map((file) => readLevelFile(file)),
  table.levelWithFile(REGISTRY, {
    kind: 'terrain',
    name: 'slope',
    terrain: terrainOf(150, 9, (column) => column / 7),
  }),
];

export const anyWork = fc.record({
  start: fc.nat(STARTS.length - 1),
  edits: fc.array(anyEdit, { minLength: 1, maxLength: 20, size: 'max' }),
});

/** The level at the start, and after each edit. */
export async function levelsOf({ start, edits }) {
  const store = openStore(STARTS[start]);
  const levels = [STARTS[start]];
  for (const [name, taken] of edits) {
    await unlessRefused(() => EDITS[name][1](store, taken));
    levels.push(store.getState().level);
  }
  return levels;
}
