// Each path as a node with its curve. A road also has a strip just above the ground, which is crisp however coarse the
// ground's pictures are.
import { clamp, distanceBetween, smoothstep, type Place } from '../../../common/maths';
import { writePng } from '../../../common/png';
import { fractalNoise } from '../../../common/random';
import { groupOf, type PlainMaterial, type SceneMesh, type SceneNode } from '../../../common/scene/description';
import { normalsOf } from '../../../common/scene/surface-frames';
import { shortestFloat32 } from '../../../common/text';
import { cliffAt } from '../cliffs';
import { roadColourAt } from '../materials/ground-colour';
import { displayedByteOf } from '../materials/linear-colour';
import { materialsOf } from '../materials/stock';
import { MATERIALS } from '../paint';
import { centreLineOf, sampleAt } from '../paths/centre-line';
import { coverOf } from '../paths/cover';
import type { Path, PathKind } from '../paths/path';
import { pathsOf } from '../stack/stack';
import { clampToLevel, groundAt, type Terrain } from '../terrain';

const GROUP_NAMES: Readonly<Record<PathKind, string>> = { road: 'Roads', river: 'Rivers', ramp: 'Ramps' };
const QUADS_ACROSS = 6;
const MAX_STEPS = 4000;
/** Above the ground, in cells. Roads that meet differ by a step, so that neither flickers through the other. */
const LIFT_CELLS = 0.015;
const LIFT_STEP_CELLS = 0.002;
const LIFT_STEP_COUNT = 5;
const PICTURE_WIDTH = 256;
/** How many of the road's widths its picture is long. */
const PICTURE_WIDTHS = 4;
/** What the wheels' ruts take from red, green and blue. */
const RUT_SHADE = [0.24, 0.24, 0.25] as const;

/** Two ruts, loose stones and ragged edges, for a road of this width. */
function roadMaterialOf({ shading }: Terrain, widthMeters: number): PlainMaterial {
  const dirt = materialsOf(shading)[MATERIALS.indexOf('dirt')]!;
  const width = PICTURE_WIDTH;
  const height = PICTURE_WIDTHS * width;
  const data = new Uint8Array(4 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const right = (pixel % width) / width;
    const ahead = Math.floor(pixel / width) / width;
    const noise = (bumps: number, octaves: number): number =>
      fractalNoise(bumps * right, bumps * ahead, bumps, octaves, bumps * PICTURE_WIDTHS) - 0.5;
    const across = Math.abs(2 * right - 1);
    const rut = smoothstep(1, 0.55, Math.abs((across - 0.38 + 0.09 * noise(2, 2)) / 0.15));
    const shade = 1 + 0.25 * noise(3, 3) + (0.55 - 0.35 * rut) * noise(64, 2);
    const colour = roadColourAt(dirt, { x: right * widthMeters, z: ahead * widthMeters }, widthMeters / width);
    for (const [channel, value] of colour.entries())
      data[4 * pixel + channel] = displayedByteOf(value * shade * (1 - rut * RUT_SHADE[channel]!));
    data[4 * pixel + 3] = 255 * smoothstep(0.94, 0.86, across + 0.22 * noise(8, 3));
  }
  const png = writePng({ width, height, channels: 4, data });
  return { name: 'Road', alphaMode: 'MASK', colourPicture: { name: 'Road', png, repeats: true } };
}

/** Undefined if all of it is off the level or in a river. */
function stripOf(terrain: Terrain, road: Path, liftMeters: number, material: PlainMaterial): SceneMesh | undefined {
  const isInRiver = coverOf(
    pathsOf(terrain).filter(({ kind }) => kind === 'river'),
    0,
  );
  const lengthMeters = centreLineOf(road).at(-1)!.distanceMeters;
  const stepCount = clamp(Math.ceil((2 * lengthMeters) / terrain.cellMeters), 1, MAX_STEPS);
  const stepMeters = lengthMeters / stepCount;
  const placeAt = (meters: number): Place =>
    sampleAt(road, 'distanceMeters', road.isLoop ? (meters + lengthMeters) % lengthMeters : meters);
  const positions: number[] = [];
  const uvs: number[] = [];
  const indices: number[] = [];
  const isUsable: boolean[] = [];
  let aheadCopies = 0;
  for (let step = 0; step <= stepCount && lengthMeters > 0; step++) {
    const { x, z, widthMeters } = sampleAt(road, 'distanceMeters', step * stepMeters);
    // Measured over a width, so that the edges do not cross at the corners of the centre line.
    const from = placeAt(step * stepMeters - widthMeters / 2);
    const to = placeAt(step * stepMeters + widthMeters / 2);
    const widthOverRun = widthMeters / (distanceBetween(from, to) || 1);
    for (let column = 0; column <= QUADS_ACROSS; column++) {
      const rightward = (column / QUADS_ACROSS - 0.5) * widthOverRun;
      const place = { x: x - rightward * (to.z - from.z), z: z + rightward * (to.x - from.x) };
      positions.push(place.x, groundAt(terrain, place) + liftMeters, place.z);
      uvs.push(column / QUADS_ACROSS, aheadCopies);
      const vertex = isUsable.push(!isInRiver(place) && distanceBetween(place, clampToLevel(terrain, place)) === 0) - 1;
      const behind = vertex - QUADS_ACROSS - 1;
      if (column > 0 && [behind - 1, behind, vertex - 1, vertex].every((corner) => isUsable[corner]))
        indices.push(behind - 1, behind, vertex, behind - 1, vertex, vertex - 1);
    }
    aheadCopies += stepMeters / (PICTURE_WIDTHS * widthMeters);
  }
  if (indices.length === 0) return undefined;
  const lists = { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
  const normals = normalsOf(lists.positions, lists.indices);
  return { name: road.name, primitives: [{ material, ...lists, normals, uvs: new Float32Array(uvs) }] };
}

function extrasOf(terrain: Terrain, path: Path): object {
  const line = centreLineOf(path);
  return {
    kind: path.kind,
    isLoop: path.isLoop,
    curve: line.map((sample) => [sample.x, sample.y + cliffAt(terrain, sample), sample.z].map(shortestFloat32)),
    widthsMeters: line.map(({ widthMeters }) => shortestFloat32(widthMeters)),
    ...(path.kind === 'river' && { depthMeters: path.depthMeters }),
  };
}

export function pathNodesOf(terrain: Terrain): SceneNode[] {
  let material: PlainMaterial | undefined;
  function nodeOf(path: Path, index: number): SceneNode {
    const node = { name: path.name, extras: extrasOf(terrain, path) };
    if (path.kind !== 'road') return node;
    material ??= roadMaterialOf(terrain, path.points[0]!.widthMeters);
    const liftCells = LIFT_CELLS + (index % LIFT_STEP_COUNT) * LIFT_STEP_CELLS;
    const mesh = stripOf(terrain, path, liftCells * terrain.cellMeters, material);
    return mesh ? { ...node, mesh } : node;
  }
  return Object.entries(GROUP_NAMES).flatMap(([kind, name]) => {
    const paths = pathsOf(terrain).filter((path) => path.kind === kind);
    return groupOf(name, paths.map(nodeOf));
  });
}
