// Trees, rocks, props and boxes as a map's features: where each stands, and the definitions, models and textures.
import { InputError } from '../../../common/errors';
import { length, wrapAngle, type Stance } from '../../../common/maths';
import type { Rgba } from '../../../common/pictures/picture';
import { writePng } from '../../../common/png';
import { cosDegrees, sinDegrees } from '../../../common/portable-maths';
import { counted } from '../../../common/text';
import {
  BOX_COLOUR,
  boxBodyOf,
  builtInGeometryOf,
  floorMetersOf,
  isStockKind,
  modelOf,
  shapeOf,
  stockMeshOf,
  variantOf,
  type Box,
  type Prop,
} from '../../../placement/core';
import { groundAt, linearOfHex } from '../../../terrain/core';
import { ELMOS_PER_METER } from '../elmos';
import { atlasOf, type Atlas } from './atlas';
import { colouredMeshOf, modelMeshOf, posedMesh } from './feature-meshes';
import { elmosInFrame, type MapFrame } from './frame';
import { luaFile, type LuaFields } from './lua-text';
import type { MapFiles, MapLevel } from './map-level';
import { boundsOf, writeS3o, type FeatureMesh } from './s3o';
import { MAX_FEATURE_TYPES, type MapFeature } from './smf';

export const VENT_TYPE = 'GeoVent';
const FULL_TURN = 65_536;
const FOOTPRINT_ELMOS = 16;
/** Trees and rocks come in sizes this far apart, so that a forest needs few models. */
const STOCK_SCALE_STEP = 1.2;
/** Detail 1 has the shape of a tree, without its single leaves. */
const STOCK_DETAIL = 1;
const MAX_MODEL_MEBIBYTES = 256;

/** What a builder gets for it, and what it stands. The trees are as the engine's own. */
const RULES = {
  tree: { energy: 250, reclaimTime: 1500, damage: 5, mass: 20, flammable: true },
  rock: { metal: 25, reclaimTime: 600, damage: 500, mass: 500 },
  built: { metal: 50, reclaimTime: 1500, damage: 2000, mass: 5000 },
};

/** One prop or box, as the engine is to have it. */
interface Body {
  readonly stance: Stance;
  readonly label: string;
  /** Bodies with the same key have the same mesh, before it is scaled and lifted. */
  readonly meshKey: string;
  loadMesh(): Promise<{ mesh: FeatureMesh; atlas?: Atlas | undefined; warnings?: readonly string[] }>;
  readonly scales: readonly number[];
  readonly liftElmos: number;
  readonly rules: keyof typeof RULES;
  readonly isBlocking: boolean;
  readonly isTilted: boolean;
}

export function featureAt(frame: MapFrame, type: string, stance: Stance): MapFeature {
  const heading = Math.round((wrapAngle(180 - stance.headingDegrees, 360) * FULL_TURN) / 360);
  // The engine casts it to a signed 16-bit integer.
  return { type, ...elmosInFrame(frame, stance), y: 0, heading: (heading << 16) >> 16, size: 1 };
}

export function headingDegreesOf({ heading }: MapFeature): number {
  return Number.isFinite(heading) ? wrapAngle(180 - (heading * 360) / FULL_TURN, 360) : 180;
}

function nearestStockScale(scale: number): number {
  const halfStep = Math.sqrt(STOCK_SCALE_STEP);
  let nearest = 1;
  while (scale > nearest * halfStep) nearest *= STOCK_SCALE_STEP;
  while (scale < nearest / halfStep) nearest /= STOCK_SCALE_STEP;
  return nearest;
}

function propBodyOf({ terrain, placement }: MapLevel, prop: Prop, palette: Atlas): Body {
  const { kind } = prop;
  const model = modelOf(placement, kind);
  const isStock = isStockKind(kind);
  const variant = isStock ? variantOf(prop) : 0;
  const scale = Number((isStock ? nearestStockScale(prop.scale) : prop.scale).toPrecision(3));
  return {
    stance: prop,
    label: shapeOf(placement, kind).name,
    meshKey: `${kind} ${variant}`,
    async loadMesh() {
      if (model) return modelMeshOf(model, palette);
      const geometry = isStock ? stockMeshOf(kind, variant, STOCK_DETAIL) : builtInGeometryOf(kind);
      return { mesh: colouredMeshOf(geometry, geometry.indices, palette) };
    },
    scales: [scale, scale, scale],
    liftElmos: Math.round((floorMetersOf(terrain, prop) - groundAt(terrain, prop)) * ELMOS_PER_METER),
    rules: !isStock ? 'built' : kind === 'rock' ? 'rock' : 'tree',
    // No unit can walk on a feature, so a bridge that blocked would shut the way under it too.
    isBlocking: !prop.isPassable && kind !== 'bridge',
    isTilted: prop.isTilted === true,
  };
}

function blockBodyOf({ terrain }: MapLevel, box: Box, palette: Atlas): Body {
  const { mesh, translation, scale } = boxBodyOf(terrain, box);
  const { positions, normals, indices } = mesh!.primitives[0]!;
  const colours = positions.map((_, at) => linearOfHex(BOX_COLOUR)[at % 3]!);
  return {
    stance: box,
    label: 'Box',
    meshKey: 'box',
    loadMesh: () => Promise.resolve({ mesh: colouredMeshOf({ positions, normals, colours }, indices, palette) }),
    scales: scale!,
    liftElmos: (translation![1] - groundAt(terrain, box)) * ELMOS_PER_METER,
    rules: 'built',
    isBlocking: true,
    isTilted: false,
  };
}

/** A footprint lies along the map's axes however the feature is turned. A tree blocks with its trunk alone. */
function footprintOf({ rules, stance }: Body, { min, max }: ReturnType<typeof boundsOf>): LuaFields {
  const across = rules === 'tree' ? 0 : max[0]! - min[0]!;
  const along = rules === 'tree' ? 0 : max[2]! - min[2]!;
  const sine = sinDegrees(stance.headingDegrees);
  const cosine = cosDegrees(stance.headingDegrees);
  const cellsOf = (first: number, second: number): number =>
    Math.max(Math.round(length(first * cosine, second * sine) / FOOTPRINT_ELMOS), 1);
  return { footprintX: cellsOf(across, along), footprintZ: cellsOf(along, across) };
}

const pngOf = (picture: Rgba): Uint8Array => writePng({ ...picture, channels: 4 });

export interface WrittenFeatures {
  readonly features: readonly MapFeature[];
  readonly files: MapFiles;
  readonly warnings: readonly string[];
}

/** Every name that it makes starts with `prefix`, which must be short. */
export async function writeFeatures(
  level: MapLevel,
  frame: MapFrame,
  { props, boxes }: { readonly props: readonly Prop[]; readonly boxes: readonly Box[] },
  prefix: string,
): Promise<WrittenFeatures> {
  const files = new Map<string, Uint8Array>();
  const warnings: string[] = [];
  const features: MapFeature[] = [];
  if (props.length + boxes.length === 0) return { features, files, warnings };
  const palette = atlasOf([]);
  const textureStems = new Map<Atlas, string>();
  const meshes = new Map<string, Awaited<ReturnType<Body['loadMesh']>>>();
  const models = new Map<string, { object: string; bounds: ReturnType<typeof boundsOf> }>();
  const types = new Map<string, readonly [name: string, definition: LuaFields]>();
  let modelBytes = 0;

  const stemFor = ({ label }: Body, number: number): string =>
    `${prefix}_${label
      .toLowerCase()
      .replace(/[^a-z]/g, '')
      .slice(0, 7)}${number}`;

  function texturesOf(atlas: Atlas): [colour: string, extra: string] {
    if (!textureStems.has(atlas)) {
      const stem = `${prefix}_texture${textureStems.size}`;
      textureStems.set(atlas, stem);
      files.set(`unittextures/${stem}.png`, pngOf(atlas.colour));
      files.set(`unittextures/${stem}_extra.png`, pngOf(atlas.extra));
    }
    return [`${textureStems.get(atlas)!}.png`, `${textureStems.get(atlas)!}_extra.png`];
  }

  async function addModel(body: Body, key: string): Promise<void> {
    if (!meshes.has(body.meshKey)) {
      meshes.set(body.meshKey, await body.loadMesh());
      warnings.push(...(meshes.get(body.meshKey)!.warnings ?? []));
    }
    const { mesh, atlas = palette } = meshes.get(body.meshKey)!;
    const posed = posedMesh(mesh, body.scales, body.liftElmos);
    const object = `${stemFor(body, models.size)}.s3o`;
    const bytes = writeS3o(posed, ...texturesOf(atlas));
    modelBytes += bytes.length;
    files.set(`objects3d/${object}`, bytes);
    models.set(key, { object, bounds: boundsOf(posed) });
  }

  const bodies = [
    ...props.map((prop) => propBodyOf(level, prop, palette)),
    ...boxes.map((box) => blockBodyOf(level, box, palette)),
  ];
  for (const body of bodies) {
    const modelKey = [body.meshKey, ...body.scales, body.liftElmos].join();
    if (!models.has(modelKey)) await addModel(body, modelKey);
    const { object, bounds } = models.get(modelKey)!;
    const definition = {
      description: body.label,
      object,
      blocking: body.isBlocking,
      upright: !body.isTilted,
      ...footprintOf(body, bounds),
      ...RULES[body.rules],
    };
    const typeKey = JSON.stringify(definition);
    if (!types.has(typeKey)) types.set(typeKey, [stemFor(body, types.size), definition]);
    if (modelBytes > MAX_MODEL_MEBIBYTES * 2 ** 20 || types.size > MAX_FEATURE_TYPES / 2) {
      const limits = `${counted(MAX_FEATURE_TYPES / 2, 'type')} of feature or ${MAX_MODEL_MEBIBYTES} MiB of models`;
      throw new InputError(
        `The props would take over ${limits}, since each size and lift needs its own. Make more copies alike.`,
      );
    }
    features.push(featureAt(frame, types.get(typeKey)![0], body.stance));
  }
  files.set(`features/${prefix}.lua`, luaFile(Object.fromEntries(types.values())));
  return { features, files, warnings };
}
