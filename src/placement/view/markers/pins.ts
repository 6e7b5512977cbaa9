// A map's markers as they are drawn: by the switch that hides them, each with its colour, its height and its words.
import type { Place } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import {
  groundAt,
  NEUTRAL_HOSTILE,
  sizeOfMarker,
  surfaceAt,
  WARCRAFT_UNITS_PER_METER,
  type MapContents,
  type Marker,
  type MarkerKind,
  type MarkerType,
  type Terrain,
} from '../../../terrain/core';

export const PIN_GROUPS = ['doodads', 'destructables', 'units', 'starts'] as const;
export type PinGroup = (typeof PIN_GROUPS)[number];

export interface Block {
  readonly widthMeters: number;
  readonly depthMeters: number;
  readonly heightMeters: number;
}

export interface Pin extends Place {
  readonly type: MarkerType;
  readonly player: number | undefined;
  readonly colour: number;
  /** A building's body, or the space over which a bridge lifts flyers. */
  readonly block: Block | undefined;
}

const GROUP_OF_KIND: Readonly<Record<MarkerKind, PinGroup>> = {
  doodad: 'doodads',
  destructable: 'destructables',
  item: 'units',
  unit: 'units',
  start: 'starts',
};

/** Red, blue, teal, purple and so on, in the order that players know. */
// prettier-ignore
const PLAYER_COLOURS = [
  0xf0382f, 0x2f6bff, 0x27d9b4, 0x8a3fd0, 0xf5ec3a, 0xfa8f20, 0x38c22a, 0xe868b4, 0x9a9ca0, 0x84c2f0, 0x1c7a58, 0x7a4a1c,
  0xa01c1c, 0x2428c0, 0x20e4f8, 0xbc30f8, 0xe8cc8c, 0xf4a88c, 0xbcf884, 0xd8bce8, 0x484850, 0xecf0fc, 0x14802c, 0xa47238,
];
const COLOURS = {
  hostile: 0xc8553d,
  passive: 0xf2d48a,
  item: 0xfff3b0,
  doodad: 0xe6dcc6,
  plant: 0xb4dc8c,
  destructable: 0x7fd4ff,
};
/** A building is drawn this tall for each metre of its narrower side. */
const HEIGHT_PER_SIDE = 0.85;
/** A footprint has room to walk around what is built on it. */
const BUILT_SHARE = 0.85;
const PIN_METERS = 0.5;

function colourOf({ id, kind }: MarkerType, player = NEUTRAL_HOSTILE): number {
  if (kind === 'doodad') return id[1] === 'P' ? COLOURS.plant : COLOURS.doodad;
  if (kind === 'destructable' || kind === 'item') return COLOURS[kind];
  return PLAYER_COLOURS[player] ?? (player === NEUTRAL_HOSTILE ? COLOURS.hostile : COLOURS.passive);
}

function blockOf(type: MarkerType, marker: Marker): Block | undefined {
  const size = sizeOfMarker(type, marker);
  if (!size) return undefined;
  if (type.flyOverUnits) return { ...size, heightMeters: type.flyOverUnits / WARCRAFT_UNITS_PER_METER };
  const widthMeters = BUILT_SHARE * size.widthMeters;
  const depthMeters = BUILT_SHARE * size.depthMeters;
  return { widthMeters, depthMeters, heightMeters: HEIGHT_PER_SIDE * Math.min(widthMeters, depthMeters) };
}

export const pinsOf = memoByIdentity(({ markerTypes, markers }: MapContents): Record<PinGroup, readonly Pin[]> => {
  const pins: Record<PinGroup, Pin[]> = { doodads: [], destructables: [], units: [], starts: [] };
  for (const marker of markers) {
    const type = markerTypes[marker.type]!;
    const { x, z, player } = marker;
    pins[GROUP_OF_KIND[type.kind]].push({
      x,
      z,
      type,
      player,
      colour: colourOf(type, player),
      block: blockOf(type, marker),
    });
  }
  return pins;
});

export function floorOfPin(terrain: Terrain, pin: Pin): number {
  return pin.type.flyOverUnits ? groundAt(terrain, pin) : surfaceAt(terrain, pin);
}

/** Where its dot and its label go. */
export function topOfPin(terrain: Terrain, pin: Pin): number {
  return floorOfPin(terrain, pin) + (pin.block?.heightMeters ?? PIN_METERS);
}

export function labelOfPin({ type, player = 0 }: Pin): string {
  return type.kind === 'start' ? `Player ${player + 1}` : type.name;
}

function ownerInWords(player: number): string {
  if (player < NEUTRAL_HOSTILE) return `player ${player + 1}`;
  return player === NEUTRAL_HOSTILE ? 'hostile' : 'neutral';
}

/** For the one under the pointer. */
export function detailsOfPin({ type, player = 0 }: Pin): string {
  const { id, kind, name, flyOverUnits } = type;
  if (kind === 'start') return `Start location of player ${player + 1}`;
  const details = [kind === 'unit' && ownerInWords(player), flyOverUnits && `lifts flyers by ${flyOverUnits}`];
  return [...new Set([name, id, ...details])].filter(Boolean).join(' · ');
}
