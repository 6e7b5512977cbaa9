import { stemOf, type NamedBytes } from '../../../../common/bytes';
import { quoted } from '../../../../common/errors';
import { numberAt, textAt, type DataTable } from '../../../../common/data-table';
import type { Engine } from '../../program';
import { FLOATS_PER_VERTEX, MAX_PIECES, sizeOf, UV_AT, type FindFile, type Piece, type PieceModel } from '../model';
import { readModelSettings, textureOptionsOf } from '../model-settings';
import { openGltf, type GltfDocument } from './document';
import { apply, compose, FROM_Z_UP, transformOf, uniformScale, type Linear } from '../linear';
import { assignPaints } from './paints';
import { recoilDraftsOf } from './recoil-pieces';
import { PRIMITIVE_COST, readSurface, type PieceDraft, type Surface } from './surfaces';

/** With `s3ocompat` set, Recoil takes a model's front to be at +y. */
const FROM_Z_UP_AS_S3O: Linear = [[-1, 0, 0], [0, 0, 1], [0, 1, 0]]; // prettier-ignore

/** Those of a Lua file replace those in the scene's extras. */
function settingsOf(document: GltfDocument, modelName: string, findFile: FindFile): DataTable {
  const settings: DataTable = new Map();
  for (const [key, value] of Object.entries(document.json.scenes[document.json.scene]?.extras ?? {})) {
    if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean')
      settings.set(key.toLowerCase(), value);
  }
  return new Map([...settings, ...readModelSettings(modelName, findFile)]);
}

function rootsOf(document: GltfDocument): readonly number[] {
  const { nodes, scenes, scene } = document.json;
  const children = new Set(nodes.flatMap((node) => node.children));
  const roots =
    scenes.length > 0 ? document.item('scenes', scene).nodes : [...nodes.keys()].filter((node) => !children.has(node));
  if (roots.length > 0) return roots;
  return document.refuse(scenes.length === 0 && nodes.length > 0 ? 'its node tree loops' : 'its scene has no nodes');
}

/** Pieces have no rest rotation or scale, so those of the nodes go into the vertices and the offsets below them. */
function draftsOf(document: GltfDocument, rootName: string, toElmos: Linear): PieceDraft[] {
  const roots = rootsOf(document);
  const drafts: PieceDraft[] =
    roots.length > 1 ? [{ name: rootName, parent: -1, offset: new Float32Array(3), surfaces: [] }] : [];
  const waiting = roots.map((index) => ({ index, parent: drafts.length - 1, parentLinear: toElmos }));
  waiting.reverse();
  const seen = new Set<number>();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { index, parent, parentLinear } = next;
    const node = document.item('nodes', index);
    const name = node.name || `node${index}`;
    if (seen.has(index)) document.refuse(`node ${quoted(name)} appears twice, so the node tree loops or joins`);
    seen.add(index);
    if (node.skin !== undefined) {
      document.refuse(
        `node ${quoted(name)} is a skinned mesh, which only Recoil takes. Choose that engine, or split it into rigid parts`,
      );
    }
    const local = transformOf(node);
    const linear = compose(parentLinear, local.linear);
    const primitives = node.mesh === undefined ? [] : document.item('meshes', node.mesh).primitives;
    document.chargeBudget(PRIMITIVE_COST * primitives.length);
    const surfaces = primitives
      .flatMap((primitive) => readSurface(document, primitive, linear) ?? [])
      .filter(({ triangles }) => triangles.length > 0);
    const offset = Float32Array.from(apply(parentLinear, local.shift));
    if (![offset, ...surfaces.map(({ vertices }) => vertices)].every((values) => values.every(Number.isFinite))) {
      document.refuse(`node ${quoted(name)} is too large or too far away to hold in numbers`);
    }
    // Our own export puts the mesh of a piece that gets hidden on a node of its own.
    const isMeshOfParent = node.extras.meshOfParent === true && parent >= 0 && offset.every((value) => value === 0);
    if (isMeshOfParent) for (const surface of surfaces) drafts[parent]!.surfaces.push(surface);
    else drafts.push({ name, parent, offset, surfaces });
    if (drafts.length > MAX_PIECES) document.refuse(`it has more than ${MAX_PIECES} nodes`);
    const pieceIndex = isMeshOfParent ? parent : drafts.length - 1;
    for (const child of node.children.toReversed())
      waiting.push({ index: child, parent: pieceIndex, parentLinear: linear });
  }
  return drafts;
}

function pieceOf({ surfaces, ...joint }: PieceDraft): Piece {
  const total = (key: 'vertices' | 'triangles'): number => surfaces.reduce((sum, part) => sum + part[key].length, 0);
  const vertices = new Float32Array(total('vertices'));
  const triangles = new Uint32Array(total('triangles'));
  let floatCount = 0;
  let cornerCount = 0;
  for (const surface of surfaces) {
    vertices.set(surface.vertices, floatCount);
    for (const index of surface.triangles) triangles[cornerCount++] = index + floatCount / FLOATS_PER_VERTEX;
    floatCount += surface.vertices.length;
  }
  return { ...joint, vertices, triangles };
}

function invertV({ vertices }: Surface): void {
  for (let at = UV_AT + 1; at < vertices.length; at += FLOATS_PER_VERTEX) vertices[at] = 1 - vertices[at]!;
}

function uprightOf(settings: DataTable): Linear {
  return settings.get('s3ocompat') === true ? FROM_Z_UP_AS_S3O : FROM_Z_UP;
}

/** From the file's space to the model's, for a unit in Spring. */
export function modelAxesOf(document: GltfDocument, modelName: string, findFile: FindFile): Linear {
  const settings = settingsOf(document, modelName, findFile);
  const elmosPerUnit = numberAt(settings, 'elmosperunit') ?? 1;
  if (elmosPerUnit <= 0) document.refuse(`elmosPerUnit is ${elmosPerUnit}, and must be above 0`);
  const scale = uniformScale(elmosPerUnit);
  return textAt(settings, 'tex1') ? compose(uprightOf(settings), scale) : scale;
}

/** Whether it names its textures as only Recoil reads them, or has a skinned mesh, which only Recoil takes. */
export function isGltfForRecoil(file: NamedBytes, findFile: FindFile): boolean {
  const document = openGltf(file, findFile);
  const isSkinned = document.json.nodes.some(({ skin }) => skin !== undefined);
  return isSkinned || textAt(settingsOf(document, file.name, findFile), 'tex1') !== undefined;
}

/**
 * Recoil takes z as up and a unit as an elmo, and lets a script work on each node's own axes. Spring reads no glTF, so
 * for it the model is made to behave as an S3O exported from it would: y is up, as the specification says, unless the
 * file names its textures for Recoil, and the scene's extras may give `elmosPerUnit`.
 */
export function readGltf(file: NamedBytes, findFile: FindFile, engine: Engine): PieceModel {
  const document = openGltf(file, findFile);
  const settings = settingsOf(document, file.name, findFile);
  const toElmos = modelAxesOf(document, file.name, findFile);
  const textureNames = [textAt(settings, 'tex1') ?? '', textAt(settings, 'tex2') ?? ''] as const;
  const isForRecoil = textureNames[0] !== '';
  // No script can name this root, so it never takes the place of a node.
  const rootName = `(${stemOf(file.name)})`;
  const drafts =
    engine === 'recoil'
      ? recoilDraftsOf(document, rootsOf(document), uprightOf(settings))
      : draftsOf(document, rootName, toElmos);
  const surfaces = drafts.flatMap((draft) => draft.surfaces);
  if (isForRecoil) surfaces.forEach(invertV);
  if (isForRecoil && engine === 'spring')
    document.problems.add(
      `${file.name}: it is made for Recoil. Choose that engine to move its pieces on their own axes.`,
    );
  const paints = isForRecoil ? [] : assignPaints(document, surfaces);
  const pieces = drafts.map(pieceOf);
  return {
    ...sizeOf(pieces, numberAt(settings, 'radius'), numberAt(settings, 'height')),
    pieces,
    textureNames,
    textureOptions: textureOptionsOf(settings, false),
    skin: { paints, problems: [...document.problems] },
  };
}
