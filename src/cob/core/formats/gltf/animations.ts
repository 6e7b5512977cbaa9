// A glTF's animations, as the poses of a model's pieces in each frame. Nodes are matched to pieces by name.
import type { NamedBytes } from '../../../../common/bytes';
import { quoted } from '../../../../common/errors';
import { clamp, length, lerp } from '../../../../common/maths';
import { atan2, sin } from '../../../../common/portable-maths';
import { checkShape, integerIn, v } from '../../../../common/schema';
import type { Posture } from '../../machine/matrices';
import { FRAMES_PER_SECOND } from '../../program';
import type { FindFile, PieceModel } from '../model';
import { openGltf, type GltfDocument } from './document';
import {
  apply,
  compose,
  minus,
  normalMatrixOf,
  plus,
  transformOf,
  transposed,
  uniformScale,
  unitAxes,
  vectorAt,
  type Linear,
  type Vector,
} from '../linear';
import { modelAxesOf } from './read-gltf';
import type { GltfNode } from './schema';

const index = integerIn({ min: 0, max: 2 ** 32 });
const animationSchema = v.object({
  name: v.optional(v.string(), ''),
  channels: v.array(v.object({ sampler: index, target: v.object({ node: v.optional(index), path: v.string() }) })),
  samplers: v.array(
    v.object({
      input: index,
      output: index,
      interpolation: v.optional(v.picklist(['LINEAR', 'STEP', 'CUBICSPLINE']), 'LINEAR'),
    }),
  ),
});
const fileSchema = v.object({ animations: v.optional(v.array(animationSchema), []) });

type Animation = v.InferOutput<typeof animationSchema>;

export interface GltfAnimation {
  readonly name: string;
  readonly frames: number;
  /** What it animates that a piece cannot follow: nodes that the model lacks, scales and morphs. */
  readonly leftOut: readonly string[];
  postureAt(frame: number): Posture;
}

interface Curve {
  readonly times: Float32Array;
  valueAt(seconds: number): number[];
}

function slerp(from: readonly number[], to: readonly number[], share: number): number[] {
  const cosine = from.reduce((sum, value, at) => sum + value * to[at]!, 0);
  const angle = atan2(Math.sqrt(Math.max(1 - cosine * cosine, 0)), Math.abs(cosine));
  const weightOf = (part: number): number => (angle < 1e-4 ? part : sin(part * angle) / sin(angle));
  return from.map((value, at) => value * weightOf(1 - share) + (cosine < 0 ? -1 : 1) * to[at]! * weightOf(share));
}

function curveOf(document: GltfDocument, sampler: Animation['samplers'][number], width: 3 | 4): Curve {
  const times = document.numbers(sampler.input, 'SCALAR');
  const values = document.numbers(sampler.output, `VEC${width}`);
  // A spline has a tangent before each value, and one after.
  const perKey = sampler.interpolation === 'CUBICSPLINE' ? 3 : 1;
  if (times.length === 0 || values.length !== times.length * width * perKey)
    document.refuse(`accessors[${sampler.output}] does not have a value for each of its ${times.length} times`);
  function item(key: number, part = 0): number[] {
    const at = width * (perKey * key + (perKey - 1) / 2 + part);
    return [...values.subarray(at, at + width)];
  }
  function valueAt(seconds: number): number[] {
    // Times are 32-bit, so one may lie just after the frame that it stands for.
    const key = times.findLastIndex((time) => time <= seconds + 1e-5);
    if (key < 0 || key === times.length - 1 || sampler.interpolation === 'STEP') return item(Math.max(key, 0));
    const span = times[key + 1]! - times[key]!;
    const share = clamp((seconds - times[key]!) / span, 0, 1);
    const from = item(key);
    const to = item(key + 1);
    if (perKey === 1)
      return width === 4 ? slerp(from, to, share) : from.map((value, at) => lerp(value, to[at]!, share));
    const leaving = item(key, 1);
    const arriving = item(key + 1, -1);
    return from.map(
      (value, at) =>
        lerp(value, to[at]!, share * share * (3 - 2 * share)) +
        span * share * (1 - share) * ((1 - share) * leaving[at]! - share * arriving[at]!),
    );
  }
  return { times, valueAt };
}

/** Exporters write a scale for every node, whether or not it changes. */
function changesScale(values: Float32Array, { scale }: GltfNode): boolean {
  return values.some((value, at) => Math.abs(value - scale[at % 3]!) > 1e-3);
}

/** From each node's parent's space to the model's, at rest. */
function parentSpacesOf({ json }: GltfDocument, toElmos: Linear): Map<number, Linear> {
  const children = new Set(json.nodes.flatMap((node) => node.children));
  const spaces = new Map([...json.nodes.keys()].filter((node) => !children.has(node)).map((node) => [node, toElmos]));
  for (const [node, space] of spaces)
    for (const child of json.nodes[node]?.children ?? [])
      if (!spaces.has(child)) spaces.set(child, compose(space, transformOf(json.nodes[node]!).linear));
  return spaces;
}

/** The rotation that takes one set of axes to another. */
function rotationBetween(from: Linear, to: Linear): Linear {
  return unitAxes(compose(to, transposed(normalMatrixOf(from))));
}

/** The radians about x, y and z that give a rotation as Ry · Rx · Rz. */
function anglesOf([x, y, z]: Linear): Vector {
  const level = length(z[0], z[2]);
  const pitch = atan2(-z[1], level);
  return level < 1e-6 ? [pitch, atan2(-x[2], x[0]), 0] : [pitch, atan2(z[0], z[2]), atan2(x[1], y[1])];
}

export function readGltfAnimations(file: NamedBytes, findFile: FindFile, model: PieceModel): GltfAnimation[] {
  const document = openGltf(file, findFile);
  const spaces = parentSpacesOf(document, modelAxesOf(document, file.name, findFile));

  return checkShape(file.name, fileSchema, document.json).animations.map(({ name, channels, samplers }) => {
    const leftOut = new Set<string>();
    const tracks = channels.flatMap(({ sampler, target: { node: nodeIndex, path } }) => {
      if (nodeIndex === undefined) return [];
      const node = document.item('nodes', nodeIndex);
      const nodeName = node.name || `node${nodeIndex}`;
      const piece = model.pieces.findIndex((other) => other.name.toLowerCase() === nodeName.toLowerCase());
      // In Recoil a script turns a node about its own axes, and moves it along its parent's.
      const ownAxes =
        path === 'rotation' ? transposed(transformOf({ ...node, scale: [1, 1, 1] }).linear) : uniformScale(1);
      const space = model.pieces[piece]?.rest ? ownAxes : spaces.get(nodeIndex);
      const used = samplers[sampler] ?? document.refuse(`the animation ${quoted(name)} has no sampler ${sampler}`);
      if (path === 'translation' || path === 'rotation') {
        if (piece >= 0 && space)
          return { node, piece, space, path, curve: curveOf(document, used, path === 'rotation' ? 4 : 3) };
        leftOut.add(`the node ${quoted(nodeName)}`);
      } else if (path !== 'scale') leftOut.add('morphs');
      else if (piece >= 0 && changesScale(document.numbers(used.output, 'VEC3'), node)) leftOut.add('scaling');
      return [];
    });
    const firstSeconds = tracks.reduce((least, { curve }) => Math.min(least, curve.times[0]!), Infinity);
    const seconds = tracks.reduce((most, { curve }) => Math.max(most, curve.times.at(-1)! - firstSeconds), 0);
    const frames = Math.round(seconds * FRAMES_PER_SECOND);

    function postureAt(frame: number): Posture {
      const positions = Float32Array.from(model.pieces.flatMap(({ offset }) => [...offset]));
      const rotations = new Float32Array(positions.length);
      for (const { node, piece, space, path, curve } of tracks) {
        // It is stretched to a whole number of frames, so that a loop still ends on its last pose.
        const value = curve.valueAt(firstSeconds + (seconds * frame) / (frames || 1));
        const rest = transformOf(node);
        if (path === 'rotation') {
          const turned = transformOf({ ...node, matrix: undefined, rotation: value }).linear;
          rotations.set(anglesOf(rotationBetween(compose(space, rest.linear), compose(space, turned))), 3 * piece);
        } else {
          const shift = apply(space, minus(vectorAt(value, 0), rest.shift));
          positions.set(plus(vectorAt(model.pieces[piece]!.offset, 0), shift), 3 * piece);
        }
      }
      return { positions, rotations };
    }
    return { name, frames, leftOut: [...leftOut], postureAt };
  });
}
