// Where a run suffers and why, in words.
import { TICKS_PER_SECOND } from '../../../common/clock';
import { quoted } from '../../../common/errors';
import { formatDecimal } from '../../../common/text';
import { groundAt, slopeDegreesAt, waterAt } from '../../../terrain/core';
import { figuresOf, stoppingMetersAt } from '../lab/figures';
import { MAX_RECORDING_TICKS } from '../lab/recording';
import { CLIFF_DEGREES, type Touch } from '../ride/ground';
import { bodyOf, type Course } from '../ride/state';
import { CENTIMETERS_PER_METER } from '../tables/tuning';
import { fastestBy, speedForBend, topSpeedOf } from './plan';
import type { Blockage, Run } from './run';
import { EYES_ABOVE_SEAT_METERS, hiddenByCrest, hiddenByLens, HIDING_FOG, type Hidden, type Visibility } from './sight';
import { asSpeed, flagOn, inMeters, stretchesOf, stretchFrom, type Flag } from './stretches';
import { stationNear } from './track';

/** Shallower water than this share of swimming depth slows the mount too little to flag. */
const DEEP_SHARE = 0.3;
/** A scrape this near to where it is stuck is part of the same trouble. */
const NEAR_METERS = 5;
/** It looks no further than this, even if it cannot stop at all. */
const FURTHEST_SIGHT_METERS = 100;
/** Fog that lets up only while the mount slows for a bend is still the same fog. */
const SAME_FOG_METERS = Infinity;

function bendFlags(run: Run): Flag[] {
  const { tuning } = run.plan;
  const { stations } = run.track;
  const { turnRadiusMeters } = figuresOf(tuning, 'Sprint');
  const isTight = (curvature: number): boolean =>
    fastestBy(tuning, (rates) => speedForBend(rates.TargetLeanTurnRate, curvature)) < topSpeedOf(tuning, 'Sprint');
  const severities = stations.map(({ curvature }) => (isTight(curvature) ? Math.abs(curvature) : undefined));
  const sprint = isFinite(turnRadiusMeters) ? `A sprint needs ${inMeters(turnRadiusMeters)}` : 'A sprint cannot turn';
  return stretchesOf(run, severities).map((stretch) => {
    const { curvature } = stations[stretch.worst]!;
    const radius = inMeters(1 / Math.abs(curvature));
    const text = `A bend of ${radius} radius. ${sprint}, so it slows to ${asSpeed(run.plan.limits[stretch.worst]!)}.`;
    return flagOn(run, stretch, { kind: 'bend', title: 'Tight bend', text });
  });
}

function gradeInWords({ track }: Run, { fromMeters, toMeters }: Blockage, course: Course): string {
  const { terrain } = course;
  // It stops when its nose reaches the slope.
  const endMeters = toMeters + bodyOf(course.tables).halfLengthMeters + 2 * track.spacingMeters;
  const stations = track.stations.filter(({ meters }) => meters >= fromMeters && meters <= endMeters);
  const degrees = Math.max(...stations.map((station) => slopeDegreesAt(terrain, station)));
  const rise = groundAt(terrain, stationNear(track, endMeters)) - groundAt(terrain, stationNear(track, fromMeters));
  const slope = Math.round(degrees) > CLIFF_DEGREES ? `${Math.round(degrees)}°` : `just over ${CLIFF_DEGREES}°`;
  return `Stuck at a slope of ${slope}. It cannot ${rise < 0 ? 'go down' : 'climb'} more than ${CLIFF_DEGREES}°.`;
}

function nameOf({ obstacle, name }: Touch): string {
  if (name !== undefined) return quoted(name);
  return obstacle === 'cliff' ? `a slope of over ${CLIFF_DEGREES}°` : `a ${obstacle}`;
}

function blockageInWords(run: Run, blockage: Blockage, course: Course): Pick<Flag, 'kind' | 'title' | 'text'> {
  const { touch } = blockage;
  const obstacle = touch?.obstacle;
  if (obstacle === 'cliff') return { kind: 'grade', title: 'Too steep', text: gradeInWords(run, blockage, course) };
  if (obstacle === 'edge') return { kind: 'blocked', title: "Level's edge", text: "Stuck at the level's edge." };
  if (touch) return { kind: 'blocked', title: 'In the way', text: `Stuck: ${nameOf(touch)} is in the way.` };
  return { kind: 'blocked', title: 'Stuck', text: 'Stuck: with these rates it cannot speed up or turn enough.' };
}

function blockageFlags(run: Run, course: Course): Flag[] {
  return run.blockages.map((blockage) =>
    flagOn(run, stretchFrom(run, blockage.fromMeters, blockage.toMeters), blockageInWords(run, blockage, course)),
  );
}

/** What it slides along and gets past. */
function brushFlags(run: Run): Flag[] {
  const isAtBlockage = (meters: number): boolean =>
    run.blockages.some(
      ({ fromMeters, toMeters }) => meters > fromMeters - NEAR_METERS && meters < toMeters + NEAR_METERS,
    );
  const offsets = run.samples.map((sample) =>
    sample?.touch && sample.touch.obstacle !== 'edge' && !isAtBlockage(sample.station.meters)
      ? sample.offsetMeters
      : undefined,
  );
  return stretchesOf(run, offsets).map((stretch) => {
    const { touch, offsetMeters } = run.samples[stretch.worst]!;
    const text = `It scrapes past ${nameOf(touch!)}, ${inMeters(offsetMeters)} from the middle of the road.`;
    return flagOn(run, stretch, { kind: 'brushed', title: 'In the way', text });
  });
}

function waterFlags(run: Run, { terrain }: Course): Flag[] {
  const depths = run.samples.map((sample) =>
    sample && sample.wetShare > DEEP_SHARE
      ? waterAt(terrain, sample.station) - groundAt(terrain, sample.station)
      : undefined,
  );
  return stretchesOf(run, depths).map((stretch) => {
    const { wetShare } = run.samples[stretch.worst]!;
    const wet = run.samples.filter((one) => one && isWithin(stretch, one.station.meters));
    const slowest = Math.min(...wet.map((one) => one!.metersPerSecond));
    const across = inMeters(wet.length * run.track.spacingMeters);
    const doing = `It ${wetShare < 1 ? 'wades' : 'swims'} and slows to ${asSpeed(slowest)}`;
    const text = `Water for ${across}, up to ${inMeters(depths[stretch.worst]!)} deep. ${doing}.`;
    return flagOn(run, stretch, { kind: 'water', title: 'Deep water', text });
  });
}

function isWithin({ fromMeters, toMeters }: Pick<Flag, 'fromMeters' | 'toMeters'>, meters: number): boolean {
  return meters >= fromMeters && meters <= toMeters;
}

function offRoadFlags(run: Run): Flag[] {
  const beyondEdge = run.samples.map((sample) => {
    const meters = sample ? sample.offsetMeters - sample.station.widthMeters / 2 : 0;
    return meters > 0.05 ? meters : undefined;
  });
  return stretchesOf(run, beyondEdge).map((stretch) => {
    const text = `It cannot keep to the road here, and runs ${inMeters(beyondEdge[stretch.worst]!)} past its edge.`;
    return flagOn(run, stretch, { kind: 'offRoad', title: 'Off the road', text });
  });
}

function enduranceFlags(run: Run): Flag[] {
  const { tuning } = run.plan;
  const resting = run.samples.map((sample) => (sample?.isResting ? 1 : undefined));
  const speeds = `${asSpeed(topSpeedOf(tuning, 'Run'))} instead of ${asSpeed(topSpeedOf(tuning, 'Sprint'))}`;
  return stretchesOf(run, resting).map((stretch) => {
    const distance = inMeters(Math.round(stretch.toMeters - stretch.fromMeters + run.track.spacingMeters));
    const text = `Endurance runs out. It recovers for ${distance}, at ${speeds}.`;
    return flagOn(run, stretch, { kind: 'endurance', title: 'Out of endurance', text });
  });
}

function limitFlags(run: Run): Flag[] {
  if (run.gaveUpMeters === null) return [];
  const minutes = MAX_RECORDING_TICKS / TICKS_PER_SECOND / 60;
  const text = `A test ride lasts ${minutes} minutes at most, so the rest of the road was not ridden.`;
  const stretch = stretchFrom(run, run.gaveUpMeters, run.track.lengthMeters);
  return [flagOn(run, stretch, { kind: 'limit', title: 'Out of time', text })];
}

const HIDERS = {
  crest: { kind: 'crest', title: 'Blind crest', what: 'A crest hides the road' },
  fog: { kind: 'fog', title: 'Fog', what: `Fog of ${formatDecimal(100 * HIDING_FOG, 0)}% hides the road` },
  farPlane: { kind: 'fog', title: 'Far plane', what: 'The far plane cuts the road off' },
} as const;

function sightFlags(
  run: Run,
  stoppingMeters: readonly number[],
  hiddenFrom: (index: number, reachMeters: number) => Hidden | undefined,
  gapMeters?: number,
): Flag[] {
  const reaches = stoppingMeters.map((meters) => Math.min(meters, FURTHEST_SIGHT_METERS));
  const hidden = run.samples.map((sample, index) => (sample ? hiddenFrom(index, reaches[index]!) : undefined));
  const shortfalls = hidden.map((one, index) => one && reaches[index]! - one.seenMeters);
  return stretchesOf(run, shortfalls, gapMeters).map((stretch) => {
    const { by, seenMeters } = hidden[stretch.worst]!;
    const { kind, title, what } = HIDERS[by];
    const needed = stoppingMeters[stretch.worst]!;
    const stopping = isFinite(needed) ? `it needs ${inMeters(needed)} to stop` : 'it cannot stop';
    const where = seenMeters === 0 ? 'at its feet' : `${inMeters(Math.round(seenMeters))} ahead`;
    const text = `${what} ${where}. At ${asSpeed(run.samples[stretch.worst]!.metersPerSecond)} ${stopping}.`;
    return flagOn(run, stretch, { kind, title, text });
  });
}

/** In the order that the rider meets them. */
export function flagsOf(run: Run, course: Course, lens: Visibility): Flag[] {
  const eyeMeters = bodyOf(course.tables).seatMeters + EYES_ABOVE_SEAT_METERS;
  const stoppingMeters = run.samples.map((sample) =>
    sample ? stoppingMetersAt(run.plan.tuning, sample.metersPerSecond * CENTIMETERS_PER_METER) : 0,
  );
  return [
    ...blockageFlags(run, course),
    ...brushFlags(run),
    ...waterFlags(run, course),
    ...bendFlags(run),
    ...offRoadFlags(run),
    ...enduranceFlags(run),
    ...sightFlags(run, stoppingMeters, (index, reach) => hiddenByCrest(run, index, reach, eyeMeters)),
    ...sightFlags(run, stoppingMeters, (index, reach) => hiddenByLens(run, index, reach, lens), SAME_FOG_METERS),
    ...limitFlags(run),
  ].sort((one, other) => one.meters - other.meters);
}
