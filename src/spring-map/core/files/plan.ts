// What goes into a map, and what it cannot hold. The dialog shows this before anything is baked.
import type { NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import type { Place, Stance } from '../../../common/maths';
import { counted, formatDecimal } from '../../../common/text';
import { propsInScene, type Box, type Prop } from '../../../placement/core';
import { layerStatistics, MAX_SIDE_SQUARES, TILE_VALUES, type MapFit, type Terrain } from '../../../terrain/core';
import { ELMOS_PER_METER, elmosOfPlace } from '../elmos';
import { chooseStarts } from '../moves/choose-starts';
import type { MetalSpot } from '../spring-map';
import { isEngineSize, isInFrame, mapFrameFor, paddingOf, sizeInGameWords, wholeFrameOf, type MapFrame } from './frame';
import { frameWithoutPadding, groundInFrame, waterlineMetersOf } from './ground';
import type { MapLevel } from './map-level';
import { checkSmfParts } from './smf';

/** The engine's limit is 32,000, and wrecks are features too. */
export const MAX_MAP_FEATURES = 30_000;
/** Over a greater range, 16 bits no longer hold a height to 0.05 elmo. */
const MAX_EXACT_SPAN_ELMOS = 6500;
/** Water that is shallower than this over the sea, or over the ground, is not worth a word. */
const PUDDLE_METERS = 0.05;

export interface MapPlan {
  readonly frame: MapFrame;
  /** The map that was opened, if the level goes back into it. */
  readonly openedSmf: NamedBytes | undefined;
  readonly starts: readonly Stance[];
  readonly metalSpots: readonly MetalSpot[];
  readonly vents: readonly Stance[];
  readonly props: readonly Prop[];
  readonly boxes: readonly Box[];
  /** Sentences, which start in lower case so that a file's name can go before them. */
  readonly warnings: readonly string[];
}

/** An .smf that the engine would not load is only a source of heights. */
export function openedSmfOf({ terrain, springMap }: MapLevel): NamedBytes | undefined {
  if (terrain.origin?.kind !== 'smf' || !isEngineSize(wholeFrameOf(terrain))) return undefined;
  // Only the map's files tell where its picture belongs.
  if (terrain.picture && !springMap.opened) return undefined;
  const smf = { name: springMap.opened?.smfPath ?? 'The opened map', bytes: terrain.origin.bytes };
  try {
    checkSmfParts(smf);
    return smf;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function hasWaterAbove({ waterMeters, heightMeters }: Terrain, waterlineMeters: number): boolean {
  if (layerStatistics(waterMeters).max <= waterlineMeters + PUDDLE_METERS) return false;
  return waterMeters.tiles.some((water, tile) => {
    const heights = heightMeters.tiles[tile]!;
    for (let slot = 0; slot < TILE_VALUES; slot++)
      if (water[slot]! > Math.max(waterlineMeters, heights[slot]!) + PUDDLE_METERS) return true;
    return false;
  });
}

function groundWarnings(terrain: Terrain, frame: MapFrame): (string | false)[] {
  const inElmos = (meters: number): string => `${formatDecimal(Math.abs(meters) * ELMOS_PER_METER, 1)} elmos`;
  const padding = paddingOf(terrain, frame);
  const change = (meters: number, way: string): string[] =>
    meters === 0 ? [] : [`${meters > 0 ? 'padded' : 'cropped'} by ${inElmos(meters)} from ${way}`];
  const changes = [...change(padding.x, 'west to east'), ...change(padding.z, 'north to south')];
  const waterlineMeters = waterlineMetersOf(terrain);
  const { min, max } = layerStatistics(terrain.heightMeters);
  return [
    changes.length > 0 &&
      `to make a map of ${sizeInGameWords(frame)}, the level is ${changes.join(', and ')}, half on each side.`,
    waterlineMeters !== 0 &&
      `Spring's water stands at 0, so all heights are ${inElmos(waterlineMeters)} ${waterlineMeters > 0 ? 'lower' : 'higher'} in the map.`,
    hasWaterAbove(terrain, waterlineMeters) &&
      'the sea is the only water that a map has, so lakes and rivers above it are left dry.',
    (max - min) * ELMOS_PER_METER > MAX_EXACT_SPAN_ELMOS &&
      `its heights span ${inElmos(max - min)}, so they go in steps of ${inElmos((max - min) / 65_536)}.`,
  ];
}

/** On the level's own ground, and not on its padding. */
function startsFor(terrain: Terrain, frame: MapFrame): ReturnType<typeof chooseStarts> {
  const land = frameWithoutPadding(terrain, frame);
  const ground = groundInFrame(terrain, land);
  const { starts, isConnected } = chooseStarts(ground);
  const onLevel = ({ x, z }: Place): Place => ({
    x: land.northWest.x + x / ELMOS_PER_METER,
    z: land.northWest.z + z / ELMOS_PER_METER,
  });
  return { starts: starts.map((start) => ({ ...start, ...onLevel(elmosOfPlace(ground, start)) })), isConnected };
}

function newFrameFor(terrain: Terrain, fit: MapFit): MapFrame {
  const frame = mapFrameFor(terrain, fit);
  if (Math.max(frame.squaresEast, frame.squaresSouth) <= MAX_SIDE_SQUARES) return frame;
  const largest = sizeInGameWords({ squaresEast: MAX_SIDE_SQUARES, squaresSouth: MAX_SIDE_SQUARES });
  throw new InputError(
    `at 8 elmos a metre it would be a map of ${sizeInGameWords(frame)}, and the limit is ${largest}. Crop it, or give it smaller cells.`,
  );
}

export function planMap(level: MapLevel, fit: MapFit): MapPlan {
  const { terrain, placement, springMap } = level;
  const openedSmf = openedSmfOf(level);
  const frame = openedSmf ? wholeFrameOf(terrain) : newFrameFor(terrain, fit);
  const outside: string[] = [];
  function inside<Thing extends Place>(things: readonly Thing[], one: string, many?: string): Thing[] {
    const kept = things.filter((thing) => isInFrame(frame, thing));
    if (kept.length < things.length) outside.push(counted(things.length - kept.length, one, many));
    return kept;
  }
  const ownStarts = inside(springMap.starts, 'start');
  const metalSpots = inside(springMap.metalSpots, 'metal spot');
  const vents = inside(springMap.vents, 'vent');
  const props = inside(propsInScene(level), 'tree or prop', 'trees and props');
  const boxes = inside(placement.boxes, 'box', 'boxes');
  const chosen = ownStarts.length === 0 ? startsFor(terrain, frame) : undefined;
  // An opened map must not lose features that it has always had.
  const keptCount = openedSmf ? props.length : Math.min(props.length, MAX_MAP_FEATURES);
  const isKept = (_: Prop, index: number): boolean =>
    Math.floor(((index + 1) * keptCount) / props.length) > Math.floor((index * keptCount) / props.length);

  const warnings = [
    ...groundWarnings(terrain, frame),
    outside.length > 0 && `what lies outside the map is left out: ${outside.join(', ')}.`,
    chosen?.isConnected === true &&
      'the level has no starts, so the map gets two, far apart on ground that can be walked.',
    chosen?.isConnected === false &&
      'the level has no starts and no room to walk, so the map gets two toward opposite corners.',
    ownStarts.length === 1 && !openedSmf && 'the level has one start, and a game needs one for each player.',
    metalSpots.length === 0 && !openedSmf && 'the level has no metal spots, so extractors will yield nothing.',
    keptCount < props.length &&
      `the engine has room for about ${counted(MAX_MAP_FEATURES, 'feature')}, so the trees and props are thinned out to that.`,
    props.some(({ kind }) => kind === 'bridge') && 'no unit can walk on a feature, so bridges are only for show.',
  ].filter((warning) => warning !== false);
  return {
    frame,
    openedSmf,
    starts: chosen?.starts ?? ownStarts,
    metalSpots,
    vents,
    props: props.filter(isKept),
    boxes,
    warnings,
  };
}
