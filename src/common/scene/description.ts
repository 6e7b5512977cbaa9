// A scene as plain data, in metres on the level's axes, which are glTF's too. Whatever is the same object is written once.
import type { Point } from '../maths';

export type Vector = readonly [x: number, y: number, z: number];
export type Quaternion = readonly [x: number, y: number, z: number, w: number];

export interface ScenePicture {
  readonly name: string;
  readonly png: Uint8Array;
  /** Whether it repeats from top to bottom, and from side to side. */
  readonly repeats?: boolean;
  readonly repeatsAcross?: boolean;
}

/** It is not metal. */
export interface PlainMaterial {
  readonly name: string;
  /** Linear red, green, blue and opacity. It is white unless given. */
  readonly colour?: readonly [number, number, number, number];
  /** It is 1 unless given. */
  readonly roughness?: number;
  readonly colourPicture?: ScenePicture;
  readonly normalPicture?: ScenePicture;
  readonly alphaMode?: 'MASK' | 'BLEND';
}

/** One of the materials of a GLB that has no scene. */
export interface PackedMaterial {
  readonly glb: Uint8Array;
  readonly index: number;
}

export interface ScenePrimitive {
  readonly material: PlainMaterial | PackedMaterial;
  readonly indices: Uint16Array | Uint32Array;
  readonly positions: Float32Array;
  /** Without them, it is shaded flat. */
  readonly normals?: Float32Array | undefined;
  /** They are worked out if the material needs them and they are not given. */
  readonly tangents?: Float32Array;
  readonly uvs?: Float32Array | undefined;
  readonly secondUvs?: Float32Array | undefined;
  /** Linear, with three or four numbers for each vertex. */
  readonly colours?: Float32Array | undefined;
}

export interface SceneMesh {
  readonly name: string;
  readonly primitives: readonly ScenePrimitive[];
}

export interface SceneNode {
  readonly name: string;
  readonly translation?: Vector;
  readonly rotation?: Quaternion;
  readonly scale?: Vector;
  readonly mesh?: SceneMesh;
  /** It looks along the node's -z. The FOV runs from the bottom of the view to its top. */
  readonly camera?: { readonly fovDegrees: number; readonly nearMeters: number; readonly farMeters: number };
  /** It shines along the node's -z. The colour is linear. */
  readonly sun?: { readonly colour: Vector; readonly lux: number };
  readonly extras?: object | undefined;
  readonly children?: readonly SceneNode[];
}

export function vectorOf({ x, y, z }: Point): Vector {
  return [x, y, z];
}

/** A parent for some nodes, or nothing if there are none. */
export function groupOf(name: string, children: readonly SceneNode[]): SceneNode[] {
  return children.length > 0 ? [{ name, children }] : [];
}

/** What one mechanic adds to a scene. */
export interface ScenePart {
  readonly nodes: readonly SceneNode[];
  /** Each is a label and a value, for the notice that follows the export. */
  readonly figures?: readonly (readonly [string, string])[];
  /** The file's name is put before each. */
  readonly warnings?: readonly string[];
}
