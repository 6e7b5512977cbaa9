// What the engine asks of a unit's script. COB and Lua take the same events under different names and in different units.
import type { Point } from '../../../common/maths';
import type { Context } from './context';
import type { Machine, Thread } from './state';
import type { Weapon } from './weapons';

/** A call-in that may pause. Its status and result change when it ends. */
export type Call = Pick<Thread, 'status' | 'result'>;

/** How a call that the user made has gone so far. */
export interface CallOutcome {
  readonly isRunning: boolean;
  /** In words. */
  readonly result: string;
  /** The final values of its parameters. */
  readonly out: readonly number[];
}

export type PlainEvent = 'StartMoving' | 'StopMoving' | 'Activate' | 'Deactivate' | 'StopBuilding';

/** Directions are on the map. A piece is the script's, or −1. Weapons count from 1. */
export interface Script {
  create(context: Context, weapons: readonly Weapon[]): void;
  /** One engine frame. Most frames need no context. */
  tick(machine: Machine, contextOf: () => Context): void;
  tell(context: Context, event: PlainEvent): void;
  /** A factory has no direction. */
  startBuilding(context: Context, direction: Point | undefined): void;
  nanoPiece(context: Context): number;
  /** Gives the percentage of its health that the unit really loses. */
  hit(context: Context, toAttacker: Point, percent: number): number;
  /** The result is the wreck. */
  kill(context: Context, severityPercent: number): Call | undefined;
  weaponPiece(context: Context, stem: 'Query' | 'AimFrom', weapon: number): number;
  /** A result of 1 allows the weapon to fire. */
  aim(context: Context, weapon: number, direction: Point): Call | undefined;
  isShotBlocked(context: Context, weapon: number): boolean;
  tellWeapon(context: Context, event: 'Fire' | 'Shot' | 'EndBurst', weapon: number): void;
  rock(context: Context, direction: Point): void;
  /** Any function by its name, up to its first pause. Undefined if there is none. */
  call(context: Context, name: string, values: readonly number[]): CallOutcome | undefined;
}
