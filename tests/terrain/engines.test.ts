// Each zip is read as its engine would read it, on a level that has no symmetry.
import { NodeIO } from '@gltf-transform/core';
import fc from 'fast-check';
import { decode } from 'fast-png';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import { FloatType, Matrix4, Quaternion, RedFormat, Vector3 } from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { describe, expect, it } from 'vitest';
import { fogAmountAt } from '../../src/atmosphere/core';
import { InputError } from '../../src/common/errors';
import { levelWithFile, lightOf, openingLevel, terrainIn, writeLevelAs } from '../../src/store';
import { applyDabs, changeMaterial, ENGINE_PRESETS, presetChangesOf, TEXTURE_BYTES } from '../../src/terrain/core';
import { fixture, textFile } from '../support/files';
import { gltfErrorsIn } from '../support/gltf';
import { readGround } from '../support/ground-files';
import { noticesIn, openInto, openStore, REGISTRY } from '../support/store';
import { dab, rowsOf, terrainOf } from '../support/terrain';

const ENGINES = ['unity', 'unreal', 'godot'];
const levelOn = (terrain) => levelWithFile(REGISTRY, { kind: 'terrain', name: 'Test', terrain });

async function exported(preset, level) {
  const { bytes, figures, warnings } = await writeLevelAs(REGISTRY, preset, level, 'Test.zip');
  const files = unzipSync(bytes);
  const numbersOf = (label) =>
    new Map(figures)
      .get(label)
      .match(/-?[\d.]+/g)
      .map(Number);
  return {
    bytes,
    files,
    warnings,
    numbersOf,
    build: files['build.json'] && JSON.parse(strFromU8(files['build.json'])),
  };
}

/** 80 × 120 m. It rises 1 in 4 to the east, and has a peak of 50 m at x = 20, z = -30, and a pit 10 m north of that. */
function markedGround() {
  const marks = { '30,45': 50, '30,50': -20 };
  return terrainOf(41, 61, (column, row) => marks[`${column},${row}`] ?? column / 2);
}

function markedLevel() {
  const level = levelOn({ ...markedGround(), seaMeters: 2 });
  const props = [
    { kind: 'cottage', name: '"); quit() </b>\n', x: 20, z: -30, headingDegrees: 0, scale: 2 },
    { kind: 'well', name: 'Tilted', x: -10, z: 20, headingDegrees: 90, scale: 1, isTilted: true },
  ];
  const boxes = [{ x: 0, z: 40, headingDegrees: 0, widthMeters: 2, depthMeters: 6, heightMeters: 3 }];
  return { ...level, placement: { ...level.placement, props, boxes } };
}

const samplesIn = (bytes) => new Uint16Array(bytes.slice().buffer);

/** From each engine's source or manual: its axes, what it makes of a glTF vertex, and its ground by the typed figures. */
const READINGS = {
  unity: {
    east: [1, 0, 0],
    up: [0, 1, 0],
    north: [0, 0, 1],
    forward: [0, 0, 1],
    unitsPerMeter: 1,
    imported: (x, y, z) => [-x, y, z],
    groundAt({ files, numbersOf }, { x, z }) {
      const [side] = numbersOf('Resolution');
      const [width, height, length] = numbersOf('Terrain Size');
      const [left, bottom, back] = numbersOf('Position');
      const index =
        Math.round(((z - back) / length) * (side - 1)) * side + Math.round(((x - left) / width) * (side - 1));
      return bottom + (height * samplesIn(files['heightmap.raw'])[index]) / 65_536;
    },
  },
  unreal: {
    east: [1, 0, 0],
    up: [0, 0, 1],
    north: [0, -1, 0],
    forward: [1, 0, 0],
    unitsPerMeter: 100,
    imported: (x, y, z) => [100 * x, 100 * z, 100 * y],
    groundAt({ files, numbersOf }, { x, y }) {
      const { width, height, data } = decode(files['heightmap.png']);
      const scale = numbersOf('Scale');
      const centre = numbersOf('Location');
      const column = Math.round((x - centre[0]) / scale[0] + (width - 1) / 2);
      const row = Math.round((y - centre[1]) / scale[1] + (height - 1) / 2);
      return centre[2] + (scale[2] * (data[row * width + column] - 32_768)) / 128;
    },
  },
  godot: {
    east: [1, 0, 0],
    up: [0, 1, 0],
    north: [0, 0, -1],
    forward: [0, 0, -1],
    unitsPerMeter: 1,
    imported: (x, y, z) => [x, y, z],
    groundAt({ files, numbersOf }, { x, z }) {
      const [spacing] = numbersOf('Vertex Spacing');
      const [regionSize] = numbersOf('Region Size');
      const [left, top] = numbersOf('Import Position').map((place) => regionSize * Math.floor(place / regionSize));
      const [min, max] = numbersOf('R16 Range');
      const index = Math.round(z / spacing - top) * numbersOf('R16 Size')[0] + Math.round(x / spacing - left);
      return min + ((max - min) * samplesIn(files['heightmap.r16'])[index]) / 65_535;
    },
  },
};

function copyNamed({ meshes }, name) {
  const { names, transforms } = meshes.find((mesh) => mesh.names.includes(name));
  const numbers = transforms.slice(10 * names.indexOf(name));
  const position = new Vector3().fromArray(numbers);
  return new Matrix4().compose(position, new Quaternion().fromArray(numbers, 3), new Vector3().fromArray(numbers, 7));
}

const near = (numbers, digits = 3) => numbers.map((number) => expect.closeTo(number, digits));

describe.each(ENGINES)('in %s', (engine) => {
  const reading = READINGS[engine];
  const { unitsPerMeter } = reading;
  const level = markedLevel();
  const zipped = exported(engine, level);
  const vertexOf = (copy, ...meters) => new Vector3(...reading.imported(...meters)).applyMatrix4(copy);
  /** East, up and north. */
  const partsOf = (vector) => ['east', 'up', 'north'].map((axis) => vector.dot(new Vector3(...reading[axis])));
  const metersBetween = (from, to) => partsOf(to.clone().sub(from).divideScalar(unitsPerMeter));
  const facingOf = (rotation) => partsOf(new Vector3(...reading.forward).applyQuaternion(new Quaternion(...rotation)));

  it('a prop stands on its peak and faces the pit, unmirrored', async () => {
    const zip = await zipped;
    const copy = copyNamed(zip.build, level.placement.props[0].name);
    const foot = vertexOf(copy, 0, 0, 0);
    const heights = [partsOf(foot)[1], reading.groundAt(zip, foot), reading.groundAt(zip, vertexOf(copy, 0, 0, 5))];
    expect(heights.map((units) => units / unitsPerMeter)).toEqual(near([50, 50, -20], 2));
    // A model's +x is its left, which is the west when it faces north.
    expect(metersBetween(foot, vertexOf(copy, 1, 0, 0))).toEqual(near([-2, 0, 0]));
  });

  it('a tilted prop leans with the slope, and a box keeps its proportions', async () => {
    const { build } = await zipped;
    const well = copyNamed(build, 'Tilted');
    expect(metersBetween(vertexOf(well, 0, 0, 0), vertexOf(well, 0, 0, Math.sqrt(17)))).toEqual(near([4, 1, 0]));
    expect(metersBetween(vertexOf(well, 0, 0, 0), vertexOf(well, 0, Math.sqrt(17), 0))).toEqual(near([-1, 4, 0]));
    const box = copyNamed(build, 'Box 1');
    expect(metersBetween(vertexOf(box, 0, 0, 0), vertexOf(box, 1, 0, 1))).toEqual(near([-2, 0, 6]));
  });

  it("the water's mesh lies over the level", async () => {
    const zip = await zipped;
    const overPeak = vertexOf(copyNamed(zip.build, 'Water'), 20, 2, -30);
    expect([partsOf(overPeak)[1], reading.groundAt(zip, overPeak)].map((units) => units / unitsPerMeter)).toEqual(
      near([2, 50], 2),
    );
  });

  it('the sun shines from where it stands, and a start faces its heading', async () => {
    const { build, files } = await zipped;
    const { yawDegrees, pitchDegrees } = lightOf({ registry: REGISTRY, level }).direction;
    const [yaw, pitch] = [yawDegrees, pitchDegrees].map((degrees) => (degrees * Math.PI) / 180);
    const toSun = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
    expect(facingOf(build.sun.rotation)).toEqual(near(toSun.map((part) => -part)));
    const start = JSON.parse(strFromU8(files['placed.json'])).placed.find(({ kind }) => kind === 'start');
    const heading = (start.headingDegrees * Math.PI) / 180;
    const marker = build.markers.find(({ kind }) => kind === 'start');
    expect(facingOf(marker.rotation)).toEqual(near([Math.sin(heading), 0, Math.cos(heading)]));
  });

  it("the script's numbers for the terrain are those that a user would type", async () => {
    const { build, numbersOf } = await zipped;
    const { position, size, corner, scale, heightRange, importPosition } = build.terrain;
    const [given, expected] = {
      unity: () => [
        [...position, ...size],
        [...numbersOf('Position'), ...numbersOf('Terrain Size')],
      ],
      unreal: () => [
        [...corner, ...scale],
        [-4000, -6000, numbersOf('Location')[2], ...numbersOf('Scale')],
      ],
      godot: () => [
        [...heightRange, ...importPosition],
        [...numbersOf('R16 Range'), ...numbersOf('Import Position')],
      ],
    }[engine]();
    expect(given).toEqual(near(expected));
  });

  it('the fog is as near as it says', async () => {
    const { fog } = (await zipped).build;
    const clamped = (value, max = 1) => Math.min(Math.max(value, 0), max);
    const ramp = (units) => clamped((units - fog.start) / (fog.end - fog.start));
    const amountAt = {
      Linear: ramp,
      Exponential: (units) => 1 - Math.exp(-fog.density * units),
      ExponentialSquared: (units) => 1 - Math.exp(-((fog.density * units) ** 2)),
      Depth: (units) => fog.density * (3 * ramp(units) ** 2 - 2 * ramp(units) ** 3) ** fog.curve,
      'Exponential height fog': (units) =>
        clamped(1 - 2 ** (-(fog.density / 1000) * Math.LN2 * (units - fog.start)), fog.maxOpacity),
    }[fog.mode];
    const depths = Array.from({ length: 3000 }, (_, index) => 0.4 * (level.atmosphere.farUnits / 4) ** (index / 2999));
    const errors = depths.map((meters) =>
      Math.abs(amountAt(unitsPerMeter * meters) - fogAmountAt(level.atmosphere, meters)),
    );
    expect(Math.max(...errors)).toBeCloseTo(fog.error, 2);
    expect(fog.error).toBeLessThan(0.25);
  });

  it('every file that build.json names is there, each mesh is valid, and no name reaches a script', async () => {
    const { build, files } = await zipped;
    const named = build.materials.flatMap(({ texture, weights }) => [texture, weights || texture]);
    expect(Object.keys(files)).toEqual(expect.arrayContaining(named));
    for (const { file } of build.meshes) expect(await gltfErrorsIn(files[file])).toEqual([]);
    const other = await exported(engine, levelOn(terrainOf(3, 3)));
    const script = Object.keys(files).find((path) => /\.(cs|py|gd)$/.test(path));
    expect(strFromU8(files[script])).toBe(strFromU8(other.files[script]));
  });
});

describe('material maps', () => {
  const painted = (material) => applyDabs(terrainOf(41, 61), [dab({ brush: 'paint', material, x: 20, z: -30 })]);

  it('for Unity have a side of 2ⁿ, with the padding to the north and east', async () => {
    const { files, build } = await exported('unity', levelOn(painted('extra2')));
    const { width, height, data } = decode(files[build.materials[6].weights]);
    expect([width, height, build.terrain.levelCells]).toEqual([64, 64, [40, 60]]);
    expect([63 - 45, 45].map((row) => data[4 * (64 * row + 30) + 2] > 128)).toEqual([true, false]);
  });

  it("for Terrain3D are a control map that names the material's texture, and a colour map", async () => {
    const { files } = await exported('godot', levelOn(painted('extra2')));
    const loader = new EXRLoader().setDataType(FloatType).setOutputFormat(RedFormat);
    // This loader takes a lone channel only under the name Y, and gives the bottom row first.
    const exr = files['control.exr'].slice();
    exr[Buffer.from(exr).indexOf('R\0', 'chlist'.length + Buffer.from(exr).indexOf('chlist'))] = 'Y'.charCodeAt(0);
    const bits = new Uint32Array(loader.parse(exr.buffer).data.buffer);
    const fieldsOf = (value) => [(value >>> 27) & 31, (value >>> 22) & 31, (value >>> 14) & 255, value & 0x3fff];
    expect([fieldsOf(bits[41 * 45 + 30]), fieldsOf(bits[0])]).toEqual([
      [6, 6, 0, 0],
      [0, 0, 0, 0],
    ]);
    const blends = [...bits].map(fieldsOf).filter(([base, overlay]) => base !== overlay);
    expect(new Set(blends.map(([base, overlay]) => `${base},${overlay}`))).toEqual(new Set(['0,6', '6,0']));
    const { data } = decode(files['colours.png']);
    const greenness = (row) => data[4 * (41 * row + 30) + 1] - data[4 * (41 * row + 30)];
    expect([greenness(15) > 10, greenness(45) > 10]).toEqual([false, true]);
  });

  it("keep a climate's own ground apart, with the user's texture", async () => {
    const flat = terrainOf(9, 9);
    const pixels = new Uint8Array(TEXTURE_BYTES).map((_, at) => [10, 20, 30, 255][at % 4]);
    const texture = { fileName: 'a.png', pixels, aspect: 0.5, widthMeters: 8 };
    const terrain = changeMaterial({ ...flat, shading: { ...flat.shading, climate: 'desert' } }, 'extra1', { texture });
    const { files, build } = await exported('unreal', levelOn(terrain));
    const dunes = build.materials[5];
    expect([dunes.name, dunes.tileSize, decode(files[dunes.weights]).data[0]]).toEqual(['Dunes', [800, 400], 255]);
    expect([...decode(files[dunes.texture]).data.slice(-6)]).toEqual([10, 20, 30, 10, 20, 30]);
    expect([...decode(files['textures/dirt.png']).data.slice(-3)]).toEqual([0x96, 0x73, 0x4b]);
  });
});

describe('the grid', () => {
  it.each([
    ['unity', [97, 129, 2], [129, 129], /^the heightmap is padded from 97 × 129 to 129 × 129, .* east\.$/],
    ['unity', [17, 17, 8], [33, 33], /4 m apart\. Each vertex keeps its height\.$/],
    ['unity', [256, 256, 2], [257, 257], /^the ground is resampled from 256 × 256/],
    ['unity', [8191, 2048, 1], [4097, 4097], /resampled.*padded/],
    ['unreal', [97, 129, 2], [127, 190], /^the heightmap is padded.*east and south/],
    ['unreal', [4097, 4097, 1], [4319, 4319], /^the heightmap is padded/],
    ['spring', [97, 129, 2], [257, 257], /to 193 × 257, 1 m apart\. Each vertex keeps its height.*padded/],
    ['godot', [97, 129, 2], [97, 129], /^$/],
    ['godot', [97, 129, 300], [97, 129], /scaled to 0\.1 units a metre/],
  ])('for %s of a level of %j is %j, and what is done is said', (name, [columns, rows, cellMeters], size, said) => {
    const level = { columns, rows, cellMeters };
    const fit = ENGINE_PRESETS[name].fitFor(level);
    expect([fit.columns, fit.rows]).toEqual(size);
    expect(presetChangesOf(ENGINE_PRESETS[name], level).join(' ')).toMatch(said);
  });

  it("always lies within Terrain3D's regions, from a region's corner", () => {
    const side = fc.oneof(fc.integer({ min: 2, max: 8192 }), fc.constantFrom(129, 257, 2049, 4097, 8192));
    fc.assert(
      fc.property(side, side, (columns, rows) => {
        const terrain = { columns, rows, cellMeters: 1, seaMeters: 0 };
        const figures = new Map(ENGINE_PRESETS.godot.figures(terrain, terrain, { min: 0, max: 1 }));
        const size = Number(figures.get('Region Size'));
        const corner = figures.get('Import Position').match(/-?\d+/g).map(Number);
        const fits = (start, count) => start % size === 0 && start >= -16 * size && start + count <= 16 * size;
        return fits(corner[0], columns) && fits(corner[1], rows);
      }),
    );
  });

  it('of 300 m cells is scaled for Terrain3D together with the props', async () => {
    const level = levelOn({ ...markedGround(), cellMeters: 300 });
    const props = [{ kind: 'well', name: 'Well', x: 3000, z: -4500, headingDegrees: 0, scale: 1 }];
    const zip = await exported('godot', { ...level, placement: { ...level.placement, props } });
    const copy = copyNamed(zip.build, 'Well');
    const foot = new Vector3().applyMatrix4(copy);
    expect([foot.y, READINGS.godot.groundAt(zip, foot), copy.getMaxScaleOnAxis()]).toEqual(near([5, 5, 0.1]));
    expect(zip.warnings[0]).toContain('0.1 units a metre');
  });
});

it('gives an engine the range of the land, and not the 65 km of a file in whole metres', async () => {
  const spanWith = async (max) => {
    const terrain = { ...terrainOf(33, 33, (column) => 100 + column), origin: { kind: 'integers', min: 0, max } };
    const { figures } = await writeLevelAs(REGISTRY, 'godot', levelOn(terrain), 'Test.r16');
    return new Map(figures).get('R16 Range');
  };
  expect([await spanWith(65_535), await spanWith(600)]).toEqual(['100 to 132', '0 to 600']);
});

describe.each([...ENGINES, 'spring'])('the preset for %s', (preset) => {
  it('opens again from its zip with its ground, water, paint and props', async () => {
    const marked = markedLevel();
    const dabs = [dab({ brush: 'paint', material: 'sand' }), dab({ brush: 'water', targetMeters: 14 })];
    const level = { ...marked, terrain: applyDabs(marked.terrain, dabs) };
    const { bytes } = await exported(preset, level);
    const store = openStore();
    await openInto(store, { name: 'Test.zip', bytes });
    expect(noticesIn(store)).toContain('Opened Test.zip: 41 × 61 vertices, 80 × 120 m.');
    const summaryOf = ({ terrain, placement }) => [
      ...['heightMeters', 'waterMeters', 'paint'].map((key) => rowsOf({ ...terrain, heightMeters: terrain[key] })),
      [terrain.cellMeters, terrain.seaMeters, placement.props, placement.boxes],
    ];
    expect(summaryOf(store.getState().level)).toEqual(summaryOf(level));
    expect(summaryOf((await readGround({ name: 'Test.zip', bytes })).level)).toEqual(summaryOf(level));
  });

  it('opens again from its heightmap alone, without the padding', async () => {
    const terrain = markedGround();
    const { files } = await exported(preset, levelOn(terrain));
    const name = Object.keys(files).findLast((path) => path.startsWith('heightmap'));
    const opened = await readGround({ name, bytes: files[name] });
    expect(terrainIn(opened).cellMeters).toBe(2);
    expect(rowsOf(terrainIn(opened))).toEqual(rowsOf(terrain).map((row) => near(row, 2)));
  });
});

describe.each([
  ['unity', 'heightmap.raw'],
  ['godot', 'heightmap.r16'],
])("%s's %s by itself", (preset, name) => {
  const hills = (column, row) => 20 * Math.sin(column / 9) * Math.cos(row / 13) + column / 7 + row / 3;
  const copyIn = (files) => files[Object.keys(files).find((path) => path.startsWith('heightmap_'))];
  const advice = expect.stringContaining('the copy in it that has the scale in its name');
  const terrain = terrainOf(97, 129, hills, 0.7);
  const zipped = exported(preset, levelOn(terrain));

  it('opens as it left, under any name', async () => {
    const bytes = (await zipped).files[name];
    for (const path of [name, name.replace('heightmap', 'Arena 3x3')]) {
      const opened = await readGround({ name: path, bytes });
      expect([opened.terrain.cellMeters, opened.unstated, opened.warnings]).toEqual([0.7, undefined, []]);
      expect(rowsOf(opened.terrain)).toEqual(rowsOf(terrain).map((row) => near(row, 2)));
    }
  });

  it('differs from plain rounding by one step, in fewer than 928 heights', async () => {
    const { files } = await zipped;
    const plain = samplesIn(copyIn(files));
    const changes = [...samplesIn(files[name])].map((value, index) => value - plain[index]).filter(Boolean);
    expect(new Set(changes)).toEqual(new Set([-1, 1]));
    expect(changes.length).toBeLessThan(928);
  });

  it('is not trusted once any height has been edited', async () => {
    const { files } = await zipped;
    const isDoubted = async (index) => {
      const samples = samplesIn(files[name]);
      samples[index] ^= 1;
      const opened = await readGround({ name, bytes: new Uint8Array(samples.buffer) }, { isPreview: true });
      expect(opened.warnings).toContainEqual(advice);
    };
    await fc.assert(fc.asyncProperty(fc.nat(97 * 129 - 1), isDoubted), { numRuns: 5 });
  });

  it('keeps heights that are exact, and then says where its scale is', async () => {
    const { files } = await exported(preset, levelOn(terrainOf(65, 65, (column, row) => (column > row ? 5 : 0))));
    const file = { name, bytes: files[name] };
    expect(file.bytes).toEqual(copyIn(files));
    expect((await readGround(file)).warnings).toContainEqual(advice);
    expect((await readGround(file, { range: { min: 0, max: 50 } })).warnings).not.toContainEqual(advice);
  });
});

it('gives Unreal the ground as a mesh too, since its script cannot make a landscape', async () => {
  const zip = await exported('unreal', markedLevel());
  const copy = copyNamed(zip.build, 'Ground');
  const glb = await new NodeIO().readBinary(zip.files[zip.build.meshes.find(({ isGround }) => isGround).file]);
  const [positions] = glb
    .getRoot()
    .listMeshes()
    .map((mesh) => mesh.listPrimitives()[0].getAttribute('POSITION'));
  const vertices = Array.from({ length: positions.getCount() }, (_, index) =>
    new Vector3(...READINGS.unreal.imported(...positions.getElement(index, []))).applyMatrix4(copy),
  );
  expect(Math.max(...vertices.map(({ z }) => z))).toBe(5000);
  expect(vertices.map(({ z }) => z)).toEqual(
    near(
      vertices.map((vertex) => READINGS.unreal.groundAt(zip, vertex)),
      0,
    ),
  );
});

describe('a zip without its level', () => {
  it.each([...ENGINES, 'spring'])(
    'for %s opens as its heightmap, on the scale that its README gives',
    async (preset) => {
      const { files } = await exported(preset, levelOn(markedGround()));
      delete files['preset.sandtable'];
      const store = openStore();
      await openInto(store, { name: 'Test.zip', bytes: zipSync(files) });
      const { terrain } = store.getState().level;
      expect([terrain.cellMeters, rowsOf(terrain)]).toEqual([2, rowsOf(markedGround()).map((row) => near(row, 2))]);
    },
  );

  // The first release wrote these from a level of 128 m a side that rises from 10 m in the south-west, 1 in 4 to the
  // east and 1 in 8 to the north.
  it.each([...ENGINES, 'spring'])('from the first release opens for %s', async (preset) => {
    const terrain = terrainIn(await readGround(fixture(`presets/v1-${preset}.zip`)));
    const rows = rowsOf(terrain);
    const corners = [rows[0][0], rows[0].at(-1), rows.at(-1)[0]];
    expect([(terrain.columns - 1) * terrain.cellMeters, ...corners]).toEqual(near([128, 10, 42, 26], 2));
  });

  it('opens or is refused, whatever is cut from its README', async () => {
    const files = unzipSync(fixture('presets/v1-unity.zip').bytes);
    const readMe = files['README.txt'];
    const opensOrIsRefused = (at, count) => {
      const cut = new Uint8Array([...readMe.subarray(0, at), ...readMe.subarray(at + count)]);
      return readGround({ name: 'a.zip', bytes: zipSync({ ...files, 'README.txt': cut }) }).then(
        ({ terrain }) => rowsOf(terrain).flat().every(Number.isFinite) && terrain.cellMeters > 0,
        (error) => error instanceof InputError,
      );
    };
    await fc.assert(fc.asyncProperty(fc.nat(200), fc.nat(30), opensOrIsRefused), { numRuns: 40 });
  });
});

describe("a preset's level", () => {
  it("has none of the user's scripts", async () => {
    const store = openStore(openingLevel(REGISTRY));
    await openInto(store, textFile('secret.bsl', 'func main { gl_fog_red = 0.5; }'));
    expect(store.getState().level.atmosphere.scripts).not.toEqual([]);
    const { bytes } = await exported('spring', store.getState().level);
    expect((await readGround({ name: 'Test.zip', bytes })).level.atmosphere.scripts).toEqual([]);
  });

  it('is refused by name if it is damaged', async () => {
    const bytes = zipSync({ 'preset.sandtable': new Uint8Array(9), 'heightmap.raw': new Uint8Array(8) });
    await expect(readGround({ name: 'Test.zip', bytes })).rejects.toThrow('Test.zip/preset.sandtable');
  });

  it.each(['part9by2', 'part1by2', 'part2by2step0', 'part2by2step99999999999'])(
    'ignores %s in a name',
    async (part) => {
      const { terrain } = await readGround({ name: `a_${part}_3x3_cell2m_0to1m.r16`, bytes: new Uint8Array(18) });
      expect([terrain.columns, terrain.rows]).toEqual([3, 3]);
    },
  );
});
