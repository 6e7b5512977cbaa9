// The mount on the level: a ride with legs under it, the ghost beside it, and what is being recorded or replayed.
import { TICKS_PER_SECOND } from '../../common/clock';
import { distanceBetween, lerp, wrapAngle, type Stance } from '../../common/maths';
import { bodyPoseOf, legsAt, seatOf, tickLegs, type Footing, type Legs } from './body';
import { dummyAt } from './combat/dummies';
import { swingOf, type Swing } from './combat/swing';
import {
  ghostCourse,
  MAX_RECORDING_TICKS,
  playerOf,
  recordInput,
  type InputEntry,
  type Recording,
} from './lab/recording';
import type { Boom } from './ride/camera';
import { groundTokenOf, hoofFootingOf } from './ride/footing';
import { STICK_AT_REST, tickRelease, type Release } from './ride/intent';
import type { Motion } from './ride/movement';
import { rideFrom, settleRide, tickRide } from './ride/ride';
import type { Rider } from './ride/rider';
import { bodyOf, INPUT_AT_REST, type Course, type Order, type Ride, type RideInput } from './ride/state';
import { observe, pilotOn, steer, type Pilot } from './road-test/pilot';
import { isRaceOn, isRaceOver, observeRacer, racerAtStart, type Racer } from './road-test/session';
import type { Track } from './road-test/track';
import { tablesAsOpened } from './tables/as-opened';
import { activeSaddleOf } from './tables/saddles';
import { rowOf, type MountTables } from './tables/tables';

/** The longest time that the speed plot shows. */
export const MAX_TRACE_TICKS = 40 * TICKS_PER_SECOND;

/** A ride with what drawing it needs: the legs, and the last tick's camera and rider to blend from. */
export interface DrawnMount {
  readonly ride: Ride;
  legs: Legs;
  /** Identifies the ground that the legs were last placed on. */
  groundToken: object;
  lastBoom: Boom;
  lastRider: Rider;
}

export type Session =
  | { readonly kind: 'record'; readonly begun: Omit<Recording, 'ticks' | 'input'>; readonly entries: InputEntry[] }
  | {
      /** In a replay the recording rides the mount as well as the ghost. In a race the user does. */
      readonly kind: 'replay' | 'race';
      readonly recording: Recording;
      readonly ghost: DrawnMount;
      readonly inputAt: (tick: number) => RideInput;
      /** How far each has gone, which decides who won, and how far apart they are. All three stop with the recording. */
      readonly meters: { ridden: number; ghost: number; apart: number };
    }
  /** The test rider has the user's mount. */
  | { readonly kind: 'watch'; readonly pilot: Pilot }
  /** The test rider is the ghost, on the present tables. */
  | { readonly kind: 'roadRace'; readonly pilot: Pilot; readonly ghost: DrawnMount; readonly racer: Racer };

export interface MountSim extends DrawnMount {
  /** The start that this ride began from. A level with another start begins a new ride. */
  readonly start: Stance;
  /** A new object after each tick. */
  pose: Stance;
  /** The orders given since the last tick. */
  orders: Order[];
  /** What the last tick was given. */
  input: RideInput | null;
  readonly release: Release;
  /** The speed after each tick since it last set off. */
  trace: number[];
  session: Session | null;
}

function footingOf(motion: Motion, course: Course): Footing {
  return hoofFootingOf(course, motion, bodyOf(course.tables));
}

function legsUnder(motion: Motion, course: Course): Legs {
  return legsAt(activeSaddleOf(course.tables).saddle.body, motion, footingOf(motion, course));
}

function drawnMountAt(stance: Stance, course: Course): DrawnMount {
  const ride = rideFrom(stance, course);
  return {
    ride,
    legs: legsUnder(ride.motion, course),
    groundToken: groundTokenOf(course),
    lastBoom: ride.boom,
    lastRider: { ...ride.rider },
  };
}

function mountSimAt(start: Stance, from: Stance, course: Course): MountSim {
  const release = { held: STICK_AT_REST, centredSeconds: Infinity };
  return {
    ...drawnMountAt(from, course),
    start,
    pose: from,
    orders: [],
    input: null,
    release,
    trace: [],
    session: null,
  };
}

export function fitMountSim(sim: MountSim | undefined, start: Stance, course: Course): MountSim {
  if (sim?.start !== start) return mountSimAt(start, start, course);
  const { ride, legs } = sim;
  ride.dummies = course.dummies.map(
    (home) => ride.dummies.find((dummy) => dummy.home === home) ?? dummyAt(home, course),
  );
  if (legs.body !== activeSaddleOf(course.tables).saddle.body) {
    settleRide(ride, course);
    sim.legs = legsUnder(ride.motion, course);
  }
  return sim;
}

/** Starts a recording. The mount is reset to rest where it stands, so that its place and the input define the ride. */
export function recordingSim({ start, ride: { motion, arms } }: MountSim, course: Course): MountSim {
  const from = { x: motion.x, z: motion.z, headingDegrees: wrapAngle(motion.headingDegrees, 360) };
  return {
    ...mountSimAt(start, from, course),
    orders: arms.weapon === null ? [] : [{ kind: 'equip', weapon: arms.weapon }],
    session: {
      kind: 'record',
      begun: { start: from, tables: tablesAsOpened(course.tables), controls: course.controls },
      entries: [],
    },
  };
}

export function playingSim(
  { start }: MountSim,
  course: Course,
  kind: 'replay' | 'race',
  recording: Recording,
): MountSim {
  const ghost = drawnMountAt(recording.start, ghostCourse(course, recording));
  return {
    ...mountSimAt(start, recording.start, course),
    session: { kind, recording, ghost, inputAt: playerOf(recording), meters: { ridden: 0, ghost: 0, apart: 0 } },
  };
}

/** Puts the mount at the start of a road, at rest. */
export function roadSim({ start }: MountSim, course: Course, kind: 'watch' | 'roadRace', track: Track): MountSim {
  const { x, z, headingDegrees } = track.stations[0]!;
  const from = { x, z, headingDegrees };
  const pilot = pilotOn(track);
  const session: Session =
    kind === 'watch' ? { kind, pilot } : { kind, pilot, ghost: drawnMountAt(from, course), racer: racerAtStart() };
  return { ...mountSimAt(start, from, course), session };
}

/** The ghost that rides beside the mount, and the course that it is on. */
export function ghostIn(session: Session | null, course: Course): { mount: DrawnMount; course: Course } | undefined {
  if (!session || !('ghost' in session)) return undefined;
  return { mount: session.ghost, course: 'recording' in session ? ghostCourse(course, session.recording) : course };
}

export function recordingSoFar({ session, ride }: MountSim): Recording | undefined {
  if (session?.kind !== 'record') return undefined;
  const input = [...session.entries];
  const hasAttack = input.some(({ orders }) => orders?.some(({ kind }) => kind === 'attack'));
  return {
    ...session.begun,
    ticks: Math.min(ride.tick, MAX_RECORDING_TICKS),
    input,
    ...(hasAttack && { holdsSight: true }),
  };
}

export function isSessionOver({ session, ride }: MountSim): boolean {
  if (!session) return false;
  if (session.kind === 'watch') return session.pilot.state !== 'riding';
  if (session.kind === 'roadRace') return isRaceOver(session.racer);
  return ride.tick >= (session.kind === 'record' ? MAX_RECORDING_TICKS : session.recording.ticks);
}

/** Returns the metres that it went. */
function tickDrawnMount(mount: DrawnMount, course: Course, input: RideInput): number {
  const { ride } = mount;
  const from = { x: ride.motion.x, z: ride.motion.z };
  mount.lastBoom = ride.boom;
  mount.lastRider = { ...ride.rider };
  tickRide(ride, course, input);
  tickLegs(mount.legs, ride.motion, footingOf(ride.motion, course));
  mount.groundToken = groundTokenOf(course);
  return distanceBetween(from, ride.motion);
}

/**
 * The legs to draw. They are placed anew if the ground was sculpted since the last tick, as it can be during a pause.
 */
export function shownLegsOf({ legs, groundToken, ride }: DrawnMount, course: Course): Legs {
  return groundToken === groundTokenOf(course) ? legs : legsUnder(ride.motion, course);
}

function traceSpeed(sim: MountSim, speedBefore: number): void {
  const speed = sim.ride.motion.speedCmPerSecond;
  if ((speedBefore === 0 && speed !== 0) || sim.trace.length > MAX_TRACE_TICKS) sim.trace = [speedBefore];
  if (speed !== 0 || speedBefore !== 0) sim.trace.push(speed);
}

function tickRoadRace(
  { pilot, ghost, racer }: Extract<Session, { kind: 'roadRace' }>,
  ride: Ride,
  course: Course,
): void {
  tickDrawnMount(ghost, course, { ...INPUT_AT_REST, ...steer(pilot, ghost.ride, course) });
  observe(pilot, ghost.ride, course);
  observeRacer(racer, pilot.track, ride, course);
}

export function tickMount(sim: MountSim, course: Course, held: RideInput, isGamepad = false): void {
  const { ride, session, orders } = sim;
  const { x, y, sprint } = tickRelease(sim.release, held, isGamepad ? course.controls.releaseSeconds : 0);
  const { lookYawDegrees, lookPitchDegrees } = held;
  let input: RideInput = { x, y, sprint, lookYawDegrees, lookPitchDegrees };
  if (orders.length > 0) input = { ...input, orders };
  const running = isSessionOver(sim) ? null : session;
  const contest = running && 'recording' in running ? running : null;
  if (running?.kind === 'record') recordInput(running.entries, ride.tick, input);
  if (contest) {
    const recorded = contest.inputAt(ride.tick);
    contest.meters.ghost += tickDrawnMount(contest.ghost, ghostCourse(course, contest.recording), recorded);
    if (contest.kind === 'replay') input = recorded;
  }
  if (running?.kind === 'watch') input = { ...steer(running.pilot, ride, course), lookYawDegrees, lookPitchDegrees };
  const speedBefore = ride.motion.speedCmPerSecond;
  const meters = tickDrawnMount(sim, course, input);
  if (contest) {
    contest.meters.ridden += meters;
    contest.meters.apart = distanceBetween(ride.motion, contest.ghost.ride.motion);
  }
  if (running?.kind === 'watch') observe(running.pilot, ride, course);
  if (running?.kind === 'roadRace' && isRaceOn(running.racer, input)) tickRoadRace(running, ride, course);
  traceSpeed(sim, speedBefore);
  sim.pose = { x: ride.motion.x, z: ride.motion.z, headingDegrees: ride.motion.headingDegrees };
  sim.input = input;
  sim.orders = [];
}

/** `blend` is 0 at the last tick but one and 1 at the last. */
export function boomOf({ lastBoom, ride: { boom } }: DrawnMount, blend: number): Boom {
  const keys = Object.keys(boom) as (keyof Boom)[];
  return Object.fromEntries(keys.map((key) => [key, lerp(lastBoom[key], boom[key], blend)])) as unknown as Boom;
}

/** The attack's swing as it is drawn, from the saddle as it bobs and leans. Hits are tested from a steady saddle. */
export function swingInHand(
  { ride: { arms }, legs }: DrawnMount,
  tables: MountTables,
  blend: number,
): Swing | undefined {
  if (!arms.attack) return undefined;
  const seat = { ...seatOf(legs, blend), headingDegrees: bodyPoseOf(legs, blend).headingDegrees };
  return swingOf(rowOf(tables, 'attacks', arms.attack.row), arms.aim, seat, arms.attack.share);
}
