// One hoof. On the ground it keeps its place in the world, and it is lifted before the leg would have to drag it.
import { TICK_SECONDS } from '../../../common/clock';
import { clamp, distanceBetween, length, lerp, type Place, type Point } from '../../../common/maths';
import { sin } from '../../../common/portable-maths';
import { toBodySpace, type BodyFrame } from './body-pose';
import { canReach, type Limb } from './limb';

/** The height a hoof stands at. */
export type Footing = (place: Place) => number;

/** The middle of a sole, in the world. Every field blends linearly. */
export interface Hoof extends Point {
  readonly headingDegrees: number;
  /** The rise per metre of the ground that it stands on. */
  readonly slopeEast: number;
  readonly slopeSouth: number;
  /** How far the foot is folded back: 0 on the ground, and 1 at the most. */
  readonly curl: number;
}

/** Where one leg is in its cycle of standing and swinging. */
export interface LegState {
  hoof: Hoof;
  lastHoof: Hoof;
  /** From 0 at lift-off to 1, where it stays while the hoof is down. */
  swing: number;
  /** The stride in which it last landed. */
  lap: number;
  /** Where it lifted off, measured from its resting place. */
  from: Place;
  /** The share of a full step that this one will be. */
  reach: number;
}

/** What the gait asks of one leg in one tick. */
export interface GaitCue {
  readonly limb: Limb;
  readonly frame: BodyFrame;
  readonly headingDegrees: number;
  /** Where the hoof would stand at rest, and how fast that place moves. */
  readonly home: Place;
  readonly velocity: Place;
  /** Strides, counted so that this hoof is due to land on each whole number. */
  readonly strides: number;
  readonly hertz: number;
  readonly duty: number;
  readonly liftMeters: number;
  readonly isResting: boolean;
}

const SLOPE_PROBE_METERS = 0.1;
const MAX_SOLE_SLOPE = 1;
/** In leg lengths. More flings the hooves further out behind and in front. */
const FOLLOW_THROUGH = 2.6;
/** A resting animal leaves a hoof that is this near its place. */
const SETTLED_METERS = 0.09;
/** Past this much of its swing a hoof lands. One that finds no ground waits here. */
const ALMOST_LANDED = 0.999;

export function hoofOn(footing: Footing, { x, z }: Place, headingDegrees: number): Hoof {
  const y = footing({ x, z });
  const slopeTo = (place: Place): number =>
    clamp((footing(place) - y) / SLOPE_PROBE_METERS, -MAX_SOLE_SLOPE, MAX_SOLE_SLOPE);
  const slopeEast = slopeTo({ x: x + SLOPE_PROBE_METERS, z });
  const slopeSouth = slopeTo({ x, z: z + SLOPE_PROBE_METERS });
  return { x, y, z, headingDegrees, slopeEast, slopeSouth, curl: 0 };
}

export function isSettled({ swing, hoof }: LegState, home: Place): boolean {
  return swing === 1 && distanceBetween(hoof, home) < SETTLED_METERS;
}

function canStandOn(hoof: Hoof, { limb, frame }: GaitCue): boolean {
  const up = limb.footMeters / length(hoof.slopeEast, 1, hoof.slopeSouth);
  const ankle = { x: hoof.x - hoof.slopeEast * up, y: hoof.y + up, z: hoof.z - hoof.slopeSouth * up };
  return canReach(limb, toBodySpace(frame, ankle));
}

function stand(leg: LegState, cue: GaitCue, footing: Footing): void {
  if (footing(leg.hoof) !== leg.hoof.y) leg.hoof = hoofOn(footing, leg.hoof, leg.hoof.headingDegrees);
  const isDue = cue.strides - leg.lap >= cue.duty;
  if (isDue && cue.isResting && isSettled(leg, cue.home)) leg.lap++;
  else if (isDue || !canStandOn(leg.hoof, cue)) {
    leg.swing = 0;
    leg.reach = 1;
    // Measured as it was a tick ago, because the swing begins with this tick.
    leg.from = {
      x: leg.hoof.x - cue.home.x + cue.velocity.x * TICK_SECONDS,
      z: leg.hoof.z - cue.home.z + cue.velocity.z * TICK_SECONDS,
    };
  }
}

function swingForward(leg: LegState, cue: GaitCue, footing: Footing): void {
  const { home, velocity, hertz, duty, limb } = cue;
  const cycle = cue.strides - leg.lap;
  const tickStrides = hertz * TICK_SECONDS;
  const swingSeconds = (1 - duty) / hertz;
  const onTheBeat = ((1 - leg.swing) * tickStrides) / Math.max(1 - cycle + tickStrides, tickStrides);
  // A hoof that was lifted out of turn does not hang in the air until its beat comes.
  const swing = Math.min(leg.swing + Math.max(onTheBeat, TICK_SECONDS / (1.3 * swingSeconds)), 1);

  // It lands as far ahead as it will leave behind, or less far where the ground falls away.
  const leadSeconds = (leg.reach * 0.48 * duty) / hertz;
  const aim = { x: home.x + velocity.x * leadSeconds, z: home.z + velocity.z * leadSeconds };
  if (
    swing > 0.4 &&
    !canReach(limb, toBodySpace(cue.frame, { x: aim.x, y: footing(aim) + limb.footMeters, z: aim.z }))
  ) {
    leg.reach *= 0.85;
  }

  // At both ends of the swing it moves back with the ground, as it has done since a beat that fell between ticks.
  const lateSeconds = clamp((cycle - 1) / hertz, 0, TICK_SECONDS);
  const speed = length(velocity.x, velocity.z);
  const eased = swing * swing * (3 - 2 * swing);
  const followSeconds = Math.min(swingSeconds, (FOLLOW_THROUGH * limb.y) / (speed || 1));
  const aheadSeconds = eased * leadSeconds - lateSeconds - followSeconds * swing * (1 - swing) * (1 - 2 * swing);
  const x = home.x + leg.from.x * (1 - eased) + velocity.x * aheadSeconds;
  const z = home.z + leg.from.z * (1 - eased) + velocity.z * aheadSeconds;

  if (swing > ALMOST_LANDED) {
    land(leg, cue, footing, { x, z });
    if (leg.swing === 1 && cycle > duty) leg.lap += Math.max(Math.floor(cycle), 1);
    return;
  }
  // The faster it goes, the sooner a hoof is snatched up and the later it is put down.
  const round = sin(Math.PI * swing * (1.25 - 0.25 * swing));
  const arc = lerp(round, round * (2 - round), Math.min(speed / 9, 1));
  const { headingDegrees, slopeEast, slopeSouth } = leg.hoof;
  leg.swing = swing;
  leg.hoof = {
    x,
    y: footing({ x, z }) + cue.liftMeters * arc,
    z,
    headingDegrees: lerp(headingDegrees, cue.headingDegrees, swing),
    slopeEast,
    slopeSouth,
    curl: arc * (1 - eased * eased) * Math.min(0.35 + (2.4 * cue.liftMeters) / limb.y, 1),
  };
}

/** Takes the furthest place within reach. Over a drop there is none, and the hoof stays in the air. */
function land(leg: LegState, cue: GaitCue, footing: Footing, wanted: Place): void {
  for (let share = 1; share >= 0; share -= 0.125) {
    const place = { x: lerp(cue.home.x, wanted.x, share), z: lerp(cue.home.z, wanted.z, share) };
    leg.hoof = hoofOn(footing, place, cue.headingDegrees);
    if (canStandOn(leg.hoof, cue)) {
      leg.swing = 1;
      return;
    }
  }
  leg.swing = ALMOST_LANDED;
}

export function tickLeg(leg: LegState, cue: GaitCue, footing: Footing): void {
  leg.lastHoof = leg.hoof;
  if (leg.swing === 1) stand(leg, cue, footing);
  if (leg.swing < 1) swingForward(leg, cue, footing);
}
