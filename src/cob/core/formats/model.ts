import type { NamedBytes } from '../../../common/bytes';
import { length, type Point } from '../../../common/maths';
import { apply, compose, normalOf, plus, uniformScale, vectorAt, type Linear, type Vector } from './linear';

export const ELMOS_PER_METER = 8;
/** Position, normal, u and v. */
export const FLOATS_PER_VERTEX = 8;
export const NORMAL_AT = 3;
export const UV_AT = 6;
export const MAX_PIECES = 4096;

export type FindFile = (name: string) => NamedBytes | undefined;

/** In elmos. Model space is right-handed: +x is the unit's left, +y up and +z its front. */
export interface Piece {
  readonly name: string;
  /** An earlier piece, or −1 for the root. */
  readonly parent: number;
  readonly offset: Float32Array;
  readonly vertices: Float32Array;
  readonly triangles: Uint32Array;
  /** For a COLLADA node, and a glTF's in Recoil: its own axes within its parent's, about which a script turns it, and its scale. */
  readonly rest?: { readonly axes: Linear; readonly scale: number };
  /** The file's first two vertices, from which effects are emitted, where those are not the first of `vertices`. */
  readonly emitPoints?: readonly Point[];
}

/** What a face of a 3DO model shows: one whole picture, or a colour as three bytes. */
export type Tile =
  { readonly picture: string; readonly isTeamColoured: boolean } | { readonly colour: readonly number[] };

/** A picture inside the model's file, or the name of one beside it. */
export type PictureSource = NamedBytes | string;

/** The part of a glTF material that a unit's textures can show. Each factor is linear and multiplies its picture. */
export interface Paint {
  readonly colour: readonly number[];
  readonly colourPicture: PictureSource | undefined;
  readonly emissive: readonly number[];
  readonly emissivePicture: PictureSource | undefined;
  readonly roughness: number;
  readonly roughnessPicture: PictureSource | undefined;
  /** Opacity below this is cut out. */
  readonly cutoff: number;
  /** The part of its pictures that the model uses: lowest u and v, then highest. Beyond 0 to 1 they repeat. */
  readonly uvBounds: readonly [number, number, number, number];
}

export interface PieceModel {
  readonly radiusElmos: number;
  readonly heightElmos: number;
  readonly pieces: readonly Piece[];
  /** Empty for none. */
  readonly textureNames: readonly [colour: string, extra: string];
  /** What a model's settings ask to have done to its textures. The engine cannot do either to a DDS. */
  readonly textureOptions?: { readonly isFlipped: boolean; readonly isTeamColourInverted: boolean };
  /** From 3DO only, in place of named textures. */
  readonly tiles?: readonly Tile[];
  /** A glTF's materials, unless it names textures as an S3O does, and what a model has that is not shown. */
  readonly skin?: { readonly paints: readonly Paint[]; readonly problems: readonly string[] };
}

/** Of the triangle that three vertices in a row make. */
export function flatNormalAt(vertices: ArrayLike<number>, firstFloat: number): Vector {
  const corner = (index: number): Vector => vectorAt(vertices, firstFloat + index * FLOATS_PER_VERTEX);
  return normalOf(corner(0), corner(1), corner(2));
}

/** The lowest and highest x, y and z of the model at rest. */
export function boundsOf(pieces: readonly Piece[]): (readonly [min: number, max: number])[] {
  const root = { linear: uniformScale(1), origin: [0, 0, 0] as Vector };
  const frames: (typeof root)[] = [];
  const bounds = [0, 1, 2].map((): [number, number] => [Infinity, -Infinity]);
  for (const { parent, offset, rest, vertices } of pieces) {
    const above = frames[parent] ?? root;
    const origin = plus(above.origin, apply(above.linear, vectorAt(offset, 0)));
    const linear = rest ? compose(above.linear, compose(rest.axes, uniformScale(rest.scale))) : above.linear;
    frames.push({ linear, origin });
    for (const [axis, range] of bounds.entries()) {
      const [perX, perY, perZ] = linear.map((column) => column[axis]!) as [number, number, number];
      for (let at = 0; at < vertices.length; at += FLOATS_PER_VERTEX) {
        const value = origin[axis]! + perX * vertices[at]! + perY * vertices[at + 1]! + perZ * vertices[at + 2]!;
        range[0] = Math.min(range[0], value);
        range[1] = Math.max(range[1], value);
      }
    }
  }
  return bounds.map(([min, max]) => (min <= max ? [min, max] : [0, 0]));
}

/** The engine measures the model at rest where a stated radius or height is 0.01 or less. */
export function sizeOf(
  pieces: readonly Piece[],
  radiusElmos = 0,
  heightElmos = 0,
): Pick<PieceModel, 'radiusElmos' | 'heightElmos'> {
  const [x = 0, y = 0, z = 0] = boundsOf(pieces).map(([min, max]) => max - min);
  const statedOr = (stated: number, measured: number): number =>
    stated > 0.01 && stated < Infinity ? stated : measured;
  return { radiusElmos: statedOr(radiusElmos, length(x, y, z) / 2), heightElmos: statedOr(heightElmos, y) };
}
