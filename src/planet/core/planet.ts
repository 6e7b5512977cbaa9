// A planet as plain data. Positions are metres from its centre, +Z is north, and the radius is sea level.
import type { NodeType } from './node-types';
import type { Colour, FieldValue, Input } from './values';

/** Its other fields are the inputs and settings that NODE_TYPES lists for its type. A position may be left out. */
export interface PlanetNode {
  readonly type: NodeType;
  readonly [field: string]: FieldValue | undefined;
}

export interface CloudLayer {
  /** Above the radius, not above the ground. */
  readonly altitudeMeters: number;
  /** The share of the sky that it covers, 0 to 1. */
  readonly cover: number;
  readonly largestFeatureMeters: number;
  readonly colour: Colour;
  readonly seed: number;
}

export interface Planet {
  readonly name: string;
  readonly radiusMeters: number;
  /** Where the planet lies along the fourth axis. */
  readonly fourthMeters: number;
  /** Mixed into the seed of every node and cloud layer. */
  readonly seed: number;
  readonly nodes: Readonly<Record<string, PlanetNode>>;
  /** Without a colour, the ground is tinted by altitude. */
  readonly outputs: { readonly mountainHeight: Input; readonly colour?: string };
  readonly ocean: { readonly isPresent: boolean; readonly colour: Colour };
  /** A height of 0 is no air. */
  readonly air: { readonly heightMeters: number; readonly colour: Colour };
  readonly clouds: readonly CloudLayer[];
}

/** Where nodes were dragged to in the editor, in pixels. It arranges the others itself. */
export type Layout = Readonly<Record<string, readonly [number, number]>>;

/** The layout is kept apart, so that moving a node leaves the planet the same object. */
export interface PlanetDocument {
  readonly planet: Planet;
  readonly layout: Layout;
}

export const PLANET_LIMITS = { nodes: 500, points: 64, clouds: 4, idLength: 64, megabytes: 2 } as const;
export const RADIUS_METERS_RANGE = { min: 1, max: 1e9 };
export const FOURTH_METERS_RANGE = { min: -1e9, max: 1e9 };
export const SKY_METERS_RANGE = { min: 0, max: 1e6 };

export const DEFAULT_RADIUS_METERS = 6_000_000;
export const DEFAULT_OCEAN: Planet['ocean'] = { isPresent: true, colour: '#12467a' };
export const DEFAULT_AIR: Planet['air'] = { heightMeters: 100_000, colour: '#7fb2f0' };
export const DEFAULT_CLOUDS: CloudLayer = {
  altitudeMeters: 3000,
  cover: 0.35,
  largestFeatureMeters: 1_500_000,
  colour: '#ffffff',
  seed: 0,
};

export const NODE_ID_RULE = `a node's name has 1 to ${PLANET_LIMITS.idLength} characters, and does not start with #`;
export const isNodeId = (id: string): boolean =>
  id !== '' && !id.startsWith('#') && id.length <= PLANET_LIMITS.idLength;
