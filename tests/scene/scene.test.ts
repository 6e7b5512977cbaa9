import { getBounds } from '@gltf-transform/core';
import { Command } from 'commander';
import { rmSync } from 'node:fs';
import { Matrix4, Vector3 } from 'three';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { MECHANICS } from '../../src/mechanics';
import { createRegistry, lightOf, openingLevel, readGroundFile, sceneContentsOf, writeLevelAs } from '../../src/store';
import { cli } from '../../src/terrain/cli';
import { fillLayer, loadSceneReader } from '../../src/terrain/core';
import { damaged, expectSoundOrRefused } from '../support/damage';
import { fileAt, textFile } from '../support/files';
import { scratchFolder } from '../support/folders';
import { gltfRemarksOn, readGlb } from '../support/gltf';
import { readModel, sphereGlb } from '../support/models';
import { propAt } from '../support/placing';
import { noticesIn, openInto, openStore, REGISTRY } from '../support/store';
import { rowsOf, terrainOf } from '../support/terrain';
import { w3eFile } from '../support/w3e';
import { levelWith, sceneOf, smallLevel } from './support';

const LEVEL = smallLevel();
const scene = await sceneOf(LEVEL);
const near = (values) => values.map((value) => expect.closeTo(value, 3));
const namesOf = (list) => list.map((each) => each.getName());
const directionOf = (node, ...own) => [
  ...new Vector3(...own).transformDirection(new Matrix4().fromArray(node.getWorldMatrix())),
];

async function levelWithCopies(file, count) {
  const { content } = await readModel(file);
  const models = [{ id: 'mine', name: 'Mine', fileName: file.name, metersPerUnit: 1, content }];
  const props = Array.from({ length: count }, (_, index) => propAt('mine', index % 8, 0));
  return levelWith(terrainOf(9, 9), { placement: { props, boxes: [], models } });
}

const objOfParts = (names) =>
  textFile('parts.obj', ['v 0 0 0\nv 1 0 0\nv 0 1 1', ...names.map((name) => `o ${name}\nf 1 2 3`)].join('\n'));

describe("Khronos's validator", () => {
  const cliff = (column) => ({ layer: column > 4 ? 4 : 2, water: column < 3 ? 100 : undefined });
  const flat = terrainOf(40, 17);
  it.each([
    ['the opening level', () => openingLevel(REGISTRY)],
    ['the valley', () => REGISTRY.examples.find(({ id }) => id === 'valley').level(REGISTRY)],
    ['a level with a box and a road', () => LEVEL],
    ['the smallest level', () => levelWith(terrainOf(2, 2, (column) => 1e5 * column, 0.001))],
    ["a planet's level", () => levelWith({ ...flat, colour: fillLayer(flat.paint, () => 0xff336699) })],
    [
      'a Warcraft map',
      async () => levelWith((await readGroundFile(REGISTRY, w3eFile({ columns: 9, rows: 7, vertex: cliff }))).terrain),
    ],
    ["a level with the user's models", async () => levelWithCopies(await sphereGlb({ segments: 3 }), 3)],
  ])('has no remark on %s', { timeout: 120_000 }, async (_, makeLevel) => {
    const { bytes } = await writeLevelAs(REGISTRY, 'scene', await makeLevel(), 'a.glb', {
      texturePixels: 128,
      errorMeters: 1,
    });
    expect(await gltfRemarksOn(bytes)).toEqual([]);
  });
});

describe('a scene', () => {
  it('has each prop that stands and shows, under its name in the list', () => {
    const kinds = scene.node('Props').listChildren();
    expect(kinds.map((kind) => namesOf(kind.listChildren()))).toEqual([['Fir 1', 'Fir 3'], ['Inn']]);
    const fir = scene.node('Fir 1');
    expect(fir.getTranslation()).toEqual(near([0, 8, 0]));
    expect(fir.getScale()).toEqual([2, 2, 2]);
    expect(directionOf(fir, 0, 0, 1)).toEqual(near([1, 0, 0]));
    expect(scene.node('Fir 3').getMesh()).toBe(fir.getMesh());
  });

  it('lifts and tilts a prop as the level does', () => {
    // The ground rises 1 in 16 to the east.
    const inn = scene.node('Inn');
    expect(inn.getTranslation()).toEqual(near([-32, 7, -24]));
    expect(directionOf(inn, 0, 1, 0)).toEqual(near([...new Vector3(-1, 16, 0).normalize()]));
    expect(directionOf(inn, 0, 0, 1)).toEqual(near([0, 0, -1]));
  });

  it('has a box from the lowest ground under it', () => {
    expect(getBounds(scene.node('Box 1'))).toEqual({ min: near([16, 9, -8]), max: near([48, 20, 8]) });
  });

  it('has each bookmark as a camera', () => {
    const node = scene.node('Eastward');
    expect(node.getTranslation()).toEqual([-100, 40, 8]);
    expect(directionOf(node, 0, 0, -1)).toEqual(near([Math.sqrt(3) / 2, -0.5, 0]));
    expect(directionOf(node, 1, 0, 0)).toEqual(near([0, 0, 1]));
    expect(node.getCamera().getYFov()).toBeCloseTo(Math.PI / 3);
  });

  it('has the sun where the level has it', () => {
    const { yawDegrees, pitchDegrees } = lightOf({ registry: REGISTRY, level: LEVEL }).direction;
    const toSun = new Vector3().setFromSphericalCoords(
      1,
      ((90 - pitchDegrees) * Math.PI) / 180,
      ((180 - yawDegrees) * Math.PI) / 180,
    );
    expect(directionOf(scene.node('Sun'), 0, 0, 1)).toEqual(near([...toSun]));
    expect(scene.node('Sun').getExtension('KHR_lights_punctual').getType()).toBe('directional');
  });

  it('marks starts and routes, and has the fog in metres', async () => {
    const route = [{ x: 0, z: 0 }, { x: 16, z: -4 }]; // prettier-ignore
    const { node } = await sceneOf({
      ...LEVEL,
      mounts: { ...LEVEL.mounts, start: { x: -16, z: 8, headingDegrees: 270 } },
      flight: { ...LEVEL.flight, flyers: [{ ...LEVEL.flight.flyers[0], name: 'Kite', route }] },
      atmosphere: { ...LEVEL.atmosphere, start: 0, end: 1, farUnits: 5000 },
    });
    expect(node('Start 1').getTranslation()).toEqual(near([-16, 7, 8]));
    expect(directionOf(node('Start 1'), 0, 0, 1)).toEqual(near([-1, 0, 0]));
    expect(node('Kite').getExtras()).toMatchObject({ kind: 'flyer', route: [near([0, 8, 0]), near([16, 9, -4])] });
    expect(node('Fog').getExtras()).toMatchObject({ startMeters: 0.4, endMeters: 500, farMeters: 500 });
  });

  it("shares a model's named meshes among its copies", async () => {
    const { node, root } = await sceneOf(await levelWithCopies(objOfParts(['Roof', 'Door']), 2));
    expect(namesOf(root.listMeshes())).toEqual(['Ground 1-1', 'Roof', 'Door']);
    expect(
      node('Mine 2')
        .listChildren()
        .map((child) => child.getMesh().getName()),
    ).toEqual(['Roof', 'Door']);
  });

  it('joins them where they would take too many nodes, and says so', async () => {
    const names = Array.from({ length: 201 }, (_, index) => `Part${index}`);
    const { node, warnings } = await sceneOf(await levelWithCopies(objOfParts(names), 1000));
    expect(node('Mine 1000').getMesh().listPrimitives()).toHaveLength(201);
    expect(warnings).toEqual([expect.stringContaining('test.glb: the 201 meshes of Mine are joined')]);
  });

  it('is the same file after its level has been saved and opened', async () => {
    const level = await REGISTRY.examples.find(({ id }) => id === 'flight').level(REGISTRY);
    const { bytes } = await writeLevelAs(REGISTRY, 'sandtable', level, 'a.sandtable');
    const reopened = (await readGroundFile(REGISTRY, { name: 'a.sandtable', bytes })).level;
    const before = await sceneOf(level);
    expect(Buffer.from((await sceneOf(reopened)).bytes).equals(before.bytes)).toBe(true);
  });

  it('lists what it will have', () => {
    expect(sceneContentsOf(REGISTRY, LEVEL)).toEqual(
      expect.arrayContaining(['water', '1 road', '3 trees and props (not the 1 hidden)', '2 cameras', '1 box']),
    );
  });

  it('is written without the mechanics that can be removed', async () => {
    const { root } = await sceneOf(LEVEL, {}, createRegistry(MECHANICS.slice(0, 1)));
    expect(namesOf(root.getDefaultScene().listChildren())).toEqual(['Ground', 'Water', 'Roads', 'Sun']);
  });

  it('is what convert writes with --scene, and only then', async () => {
    const { pathOf } = scratchFolder({ 'in.asc': 'ncols 2\nnrows 2\ncellsize 2\n0 1\n2 3' });
    const printed = vi.spyOn(console, 'error').mockImplementation(() => undefined);
    onTestFinished(() => printed.mockRestore());
    onTestFinished(() => rmSync(pathOf(), { recursive: true }));
    async function convert(name, ...flags) {
      const program = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
      await cli.addCommands(program, async () => REGISTRY);
      await program.parseAsync(['convert', pathOf('in.asc'), pathOf(name), ...flags], { from: 'user' });
      return readGlb(fileAt(pathOf(name)).bytes);
    }
    const root = await convert('scene.glb', '--scene', '--error', '0.5', '--texture', '256');
    expect(root.listNodes()[0].getExtras().errorMeters).toBe(0.5);
    expect(root.listTextures()[0].getSize()).toEqual([256, 256]);
    expect(namesOf((await convert('ground.glb')).listNodes())).toEqual(['Terrain']);
    await expect(convert('a.png', '--scene')).rejects.toThrow('--scene writes a .glb');
    await expect(convert('a.glb', '--error', '1')).rejects.toThrow('need --scene');
  });
});

describe('a scene that is opened again', () => {
  const file = { name: 'Hill.glb', bytes: scene.bytes };

  it('gives its ground within the error, and says that this is all', async () => {
    const store = openStore();
    await openInto(store, file);
    const { terrain, placement } = store.getState().level;
    expect(terrain).toMatchObject({
      columns: 129,
      rows: 65,
      cellMeters: 2,
      seaMeters: 3,
      shading: LEVEL.terrain.shading,
    });
    const before = rowsOf(LEVEL.terrain).flat();
    const misses = rowsOf(terrain)
      .flat()
      .map((meters, vertex) => Math.abs(meters - before[vertex]));
    expect(Math.max(...misses)).toBeLessThan(0.10001);
    expect(placement.models).toEqual([]);
    expect(noticesIn(store)).toContainEqual(expect.stringContaining('only its ground came back, within 0.1 m'));
  });

  it('is a prop among other models', async () => {
    const store = openStore();
    await openInto(store, file, await sphereGlb());
    expect(store.getState().level.placement.models.map(({ name }) => name)).toEqual(['Hill', 'ball']);
  });

  it('is read soundly or refused by name when it is damaged', async () => {
    const bare = createRegistry(MECHANICS.slice(0, 1));
    const { bytes } = await sceneOf(
      levelWith(terrainOf(5, 4, (column, row) => column * row)),
      { texturePixels: 4 },
      bare,
    );
    const expectSound = ({ terrain }) => expect(rowsOf(terrain).flat().every(Number.isFinite)).toBe(true);
    await expectSoundOrRefused(damaged({ name: 'a.glb', bytes }), await loadSceneReader(), expectSound);
  });
});
