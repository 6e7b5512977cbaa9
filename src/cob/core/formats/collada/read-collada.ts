// COLLADA as the engine reads it through Assimp: every node is a piece on its own axes, under a root for the scene.
import { stemOf, type NamedBytes } from '../../../../common/bytes';
import { numberAt, textAt } from '../../../../common/data-table';
import { quoted } from '../../../../common/errors';
import { length } from '../../../../common/maths';
import { cos, sin } from '../../../../common/portable-maths';
import {
  apply,
  compose,
  FROM_Z_UP,
  isMirror,
  normalized,
  plus,
  transformOf,
  uniformScale,
  unitAxes,
  type Linear,
  type Vector,
} from '../linear';
import { MAX_PIECES, sizeOf, type FindFile, type Piece, type PieceModel } from '../model';
import { readModelSettings, textureOptionsOf } from '../model-settings';
import { childAt, childrenOf, numberIn, openCollada, type ColladaDocument, type XmlElement } from './document';
import { geometryOf } from './meshes';

// prettier-ignore
const UPRIGHT_AXES: Readonly<Record<string, Linear>> = {
  X_UP: [[0, 1, 0], [-1, 0, 0], [0, 0, 1]],
  Z_UP: FROM_Z_UP,
};

interface Transform {
  readonly linear: Linear;
  readonly shift: Vector;
}

const UNMOVED: Transform = { linear: uniformScale(1), shift: [0, 0, 0] };

function stepOf(kind: string, values: Float64Array): Transform {
  const [x = 0, y = 0, z = 0, degrees = 0] = values;
  if (kind === 'translate') return { ...UNMOVED, shift: [x, y, z] };
  if (kind === 'scale') return { ...UNMOVED, linear: [[x, 0, 0], [0, y, 0], [0, 0, z]] }; // prettier-ignore
  if (kind === 'rotate') {
    const half = (degrees * Math.PI) / 360;
    const rotation = [...normalized([x, y, z]).map((part) => part * sin(half)), cos(half)];
    return transformOf({ rotation, translation: [0, 0, 0], scale: [1, 1, 1] });
  }
  if (kind !== 'matrix' || values.length !== 16) return UNMOVED;
  const column = (index: number): Vector => [values[index]!, values[index + 4]!, values[index + 8]!];
  return { linear: [column(0), column(1), column(2)], shift: column(3) };
}

/** The engine scales a piece evenly, by its node's scale along x. Assimp takes a mirror for a negative scale. */
function placementOf(document: ColladaDocument, node: XmlElement): Pick<Piece, 'offset' | 'rest'> {
  let { linear, shift } = UNMOVED;
  for (const element of childrenOf(node)) {
    if (!['matrix', 'translate', 'rotate', 'scale'].includes(element.name)) continue;
    const step = stepOf(element.name, document.numbers(element));
    shift = plus(shift, apply(linear, step.shift));
    linear = compose(linear, step.linear);
  }
  const sign = isMirror(linear) ? -1 : 1;
  const axes = compose(unitAxes(linear), uniformScale(sign));
  return { offset: Float32Array.from(shift), rest: { axes, scale: sign * length(...linear[0]) } };
}

/** A skin is not applied: its mesh stays whole on its node. */
function meshesOf(document: ColladaDocument, node: XmlElement): XmlElement[] {
  const skins = childrenOf(node, 'instance_controller').flatMap(
    (use) => childAt(document.target(use, 'url'), 'skin') ?? [],
  );
  const geometries = [
    ...childrenOf(node, 'instance_geometry').map((use) => document.target(use, 'url')),
    ...skins.map((skin) => document.target(skin, 'source')),
  ];
  return geometries.flatMap((geometry) => childAt(geometry, 'mesh') ?? []);
}

function piecesOf(document: ColladaDocument, isNamedByName: boolean): Piece[] {
  const sceneUse = childAt(document.root, 'scene', 'instance_visual_scene') ?? document.refuse('it has no scene');
  const asset = childAt(document.root, 'asset');
  const upAxis = childAt(asset, 'up_axis')?.text.trim() ?? '';
  const rootRest = {
    axes: Object.hasOwn(UPRIGHT_AXES, upAxis) ? UPRIGHT_AXES[upAxis]! : uniformScale(1),
    scale: numberIn(childAt(asset, 'unit')?.attributes.meter ?? '1'),
  };
  const pieces: Piece[] = [];
  const waiting = [{ node: document.target(sceneUse, 'url'), parent: -1 }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { node, parent } = next;
    const { id, sid, name: label } = node.attributes;
    const name = (isNamedByName ? label : undefined) ?? id ?? sid ?? `node${pieces.length}`;
    const placement = parent < 0 ? { offset: new Float32Array(3), rest: rootRest } : placementOf(document, node);
    const geometry = geometryOf(document, meshesOf(document, node));
    const isFinite = [placement.offset, geometry.vertices, Float32Array.of(placement.rest!.scale)].every((values) =>
      values.every(Number.isFinite),
    );
    if (!isFinite) document.refuse(`node ${quoted(name)} is too large or too far away to hold in numbers`);
    const children = [
      ...childrenOf(node, 'node'),
      ...childrenOf(node, 'instance_node').map((use) => document.target(use, 'url')),
    ];
    for (const child of children.reverse()) waiting.push({ node: child, parent: pieces.length });
    pieces.push({ name, parent, ...placement, ...geometry });
    if (pieces.length + waiting.length > MAX_PIECES) document.refuse(`it has more than ${MAX_PIECES} nodes`);
  }
  return pieces;
}

export function readCollada(file: NamedBytes, findFile: FindFile): PieceModel {
  const settings = readModelSettings(file.name, findFile);
  // Despite its name, this setting has the engine swap each node's id and name.
  const pieces = piecesOf(openCollada(file), settings.get('nodenamesfromids') === true);
  const problems = settings.has('pieces') ? [`${file.name}: the \`pieces\` table of its settings is not applied.`] : [];
  return {
    ...sizeOf(pieces, numberAt(settings, 'radius'), numberAt(settings, 'height')),
    pieces,
    // Without settings, the engine looks for a picture with the model's own name.
    textureNames: [textAt(settings, 'tex1') ?? `${stemOf(file.name)}.png`, textAt(settings, 'tex2') ?? ''],
    textureOptions: textureOptionsOf(settings, true),
    ...(problems.length > 0 && { skin: { paints: [], problems } }),
  };
}
