// Shapes and curves that the figures share.
import {
  IcosahedronGeometry,
  Matrix4,
  Vector3,
  type BufferGeometry,
  type Material,
  type Mesh,
  type Object3D,
} from 'three';
import { clamp, lerp, smoothstep, type Point } from '../../../common/maths';
import { addPart, loft, painted, triangles, type Section, type Triple } from '../../../render/shapes';

export const TURN = 2 * Math.PI;
/** Left, then right: the sign of x on each side of a model. */
export const SIDES = [1, -1] as const;
/** Facets from the spine round to the middle of the belly. */
export const HALF_RING = 6;

export function ball(colour: number, radius: number, at: Triple = [0, 0, 0]): BufferGeometry {
  return painted(colour, new IcosahedronGeometry(radius), at);
}

export function tube(colour: number, sections: readonly Section[], sides = 8): BufferGeometry {
  return painted(colour, loft(sections, sides));
}

/** A point on a barrel, `facets` round from the spine toward the left and `gapMeters` clear of the skin. */
export function onBarrel(barrel: readonly Section[], z: number, facets: number, gapMeters: number): Triple {
  const index = clamp(
    barrel.findLastIndex(([at]) => at <= z),
    0,
    barrel.length - 2,
  );
  const behind = barrel[index]!;
  const ahead = barrel[index + 1]!;
  const measure = (field: 1 | 2 | 3): number =>
    lerp(behind[field], ahead[field], (z - behind[0]) / (ahead[0] - behind[0]));
  const corner = Math.floor(facets);
  const round = (wave: (radians: number) => number): number =>
    lerp(wave((corner * Math.PI) / HALF_RING), wave(((corner + 1) * Math.PI) / HALF_RING), facets - corner);
  return [round(Math.sin) * (measure(2) + gapMeters), measure(1) + round(Math.cos) * (measure(3) + gapMeters), z];
}

type Span = readonly [from: number, to: number];

/** A patch that follows a barrel's facets: its skin, or a cloth, strap or plate over it. */
export function drape(barrel: readonly Section[], z: Span, facets: Span, gapMeters: number): BufferGeometry {
  const cuts = ([from, to]: Span, all: number[]): number[] => [from, ...all.filter((at) => at > from && at < to), to];
  const rings = cuts(
    z,
    barrel.map(([at]) => at),
  );
  const seams = cuts(
    facets,
    Array.from({ length: 2 * HALF_RING }, (_, index) => index - HALF_RING),
  );
  const at = (ring: number, seam: number): Triple => onBarrel(barrel, rings[ring]!, seams[seam]!, gapMeters);
  return triangles(
    rings.slice(1).flatMap((_, ring) =>
      seams.slice(1).flatMap((_, seam) => {
        const first = at(ring, seam);
        const opposite = at(ring + 1, seam + 1);
        return [first, at(ring + 1, seam), opposite, first, opposite, at(ring, seam + 1)];
      }),
    ),
  );
}

export function skinOf(barrel: readonly Section[], colour: number): BufferGeometry {
  return painted(colour, drape(barrel, [barrel[0]![0], barrel.at(-1)![0]], [-HALF_RING, HALF_RING], 0));
}

/** Links that hang one from another, as a tail or a trunk does. There is one radius more than there are links. */
export function addChain(
  parent: Object3D,
  material: Material,
  pivot: Triple,
  linkMeters: number,
  radii: readonly number[],
  colourOf: (link: number) => number,
): Mesh[] {
  const links: Mesh[] = [];
  for (const [index, bottom] of radii.slice(1).entries()) {
    const top = radii[index]!;
    // prettier-ignore
    const shape = tube(colourOf(index), [[0, 0.7 * top, 0.6 * top, 0.6 * top], [0, 0, top, top], [0, -linkMeters, bottom, bottom],
      [0, -linkMeters - 0.4 * bottom, 0.7 * bottom, 0.7 * bottom]], 6);
    links.push(addPart(links.at(-1) ?? parent, material, index ? [0, -linkMeters, 0] : pivot, [shape]));
  }
  return links;
}

/** Eases from key to key, each a time and a value. */
export function keyed(time: number, ...keys: readonly (readonly [time: number, value: number])[]): number {
  const index = clamp(
    keys.findLastIndex(([at]) => at <= time),
    0,
    keys.length - 2,
  );
  const [start, from] = keys[index]!;
  const [end, to] = keys[index + 1]!;
  return lerp(from, to, smoothstep(start, end, time));
}

/** Rises to 1 and falls again once in each period, and is 0 for the rest of it. */
export function nowAndThen(seconds: number, periodSeconds: number, lastingSeconds: number): number {
  const time = seconds - periodSeconds * Math.floor(seconds / periodSeconds);
  return Math.sin(Math.PI * Math.min(time / lastingSeconds, 1)) ** 2;
}

/** Hangs a bone from one point toward another, with its x axis as near to `hinge` as it can be. */
export function aimBone(bone: Object3D, from: Point, to: Point, hinge: Vector3): void {
  const y = new Vector3().subVectors(from, to).normalize();
  const z = new Vector3().crossVectors(hinge, y).normalize();
  bone.position.copy(from);
  bone.quaternion.setFromRotationMatrix(new Matrix4().makeBasis(new Vector3().crossVectors(y, z), y, z));
}
