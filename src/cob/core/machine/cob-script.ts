// The engine's events as a COB script gets them: in whole numbers, and with answers in its parameters.
import { length, type Point } from '../../../common/maths';
import { FIXED_ONE, FRAMES_PER_SECOND } from '../program';
import { RADIANS_PER_UNIT } from './animation';
import type { Context } from './context';
import { callIn, outputParameter } from './interpreter';
import { transformed } from './matrices';
import { tickCob } from './scheduler';
import type { Script } from './script';
import { isAlive, type Thread } from './state';
import { callInNameOf, queryWeaponPieces, radiansToward, type Weapon, type WeaponStem } from './weapons';

const IMPULSE_LENGTH = 500;

function anglesToward(context: Context, direction: Point): number[] {
  const [heading, pitch] = radiansToward(context, direction);
  const toInt16 = (units: number): number => (Math.trunc(units) << 16) >> 16;
  return [
    toInt16(heading / RADIANS_PER_UNIT - context.world.heading() + 2 * FIXED_ONE),
    toInt16(pitch / RADIANS_PER_UNIT),
  ];
}

/** What RockUnit and HitByWeapon get for a push along a direction on the map. */
function impulseAlong({ world }: Context, { x, z }: Point): [z: number, x: number] {
  const scale = IMPULSE_LENGTH / (length(x, z) || 1);
  // The engine turns it as if it were in the unit's own space, with x to the right.
  const turned = transformed(world.bodyMatrix(), { x: -x * scale, y: 0, z: z * scale }, 0);
  return [Math.trunc(turned.z) + 0, Math.trunc(turned.x) + 0];
}

function callWeapon(context: Context, stem: WeaponStem, weapon: number, values: number[]): Thread | undefined {
  const name = callInNameOf(context.rig, stem, weapon);
  return name === undefined ? undefined : callIn(context, name, values);
}

function create(context: Context, weapons: readonly Weapon[]): void {
  const { rig, world } = context;
  for (const [index, name] of rig.program.pieceNames.entries()) {
    if (rig.modelPieces[index] === -1) world.warn(`the script names a piece ${name}, which the model does not have`);
  }
  for (const weapon of weapons) queryWeaponPieces(context, weapon, true);
  callIn(context, 'Create');
  const reloadFrames = Math.max(0, ...weapons.map((weapon) => weapon.reloadFrames));
  // Spring multiplies where it should divide, so its milliseconds are a tenth short.
  const reloadMs =
    rig.engine === 'recoil' ? (1000 * reloadFrames) / FRAMES_PER_SECOND : reloadFrames * FRAMES_PER_SECOND;
  callIn(context, 'SetMaxReloadTime', [Math.trunc(reloadMs)]);
}

export const COB_SCRIPT: Script = {
  create,
  tick: tickCob,
  tell: (context, event) => callIn(context, event, event === 'StartMoving' ? [0] : []),
  startBuilding: (context, direction) =>
    callIn(context, 'StartBuilding', direction ? anglesToward(context, direction) : []),
  nanoPiece: (context) => outputParameter(callIn(context, 'QueryNanoPiece', [-1]), 0, -1),
  hit(context, toAttacker, percent) {
    const impulse = impulseAlong(context, toAttacker);
    const thread = callIn(context, 'HitByWeaponId', [...impulse, -1, 100 * percent]);
    if (!thread) callIn(context, 'HitByWeapon', impulse);
    return thread && !isAlive(thread) ? Math.round((percent * thread.result) / 100) : percent;
  },
  kill: (context, severityPercent) => callIn(context, 'Killed', [severityPercent, 0]),
  weaponPiece: (context, stem, weapon) => outputParameter(callWeapon(context, stem, weapon, [-1]), 0, -1),
  aim: (context, weapon, direction) => callWeapon(context, 'Aim', weapon, anglesToward(context, direction)),
  isShotBlocked: (context, weapon) => outputParameter(callIn(context, `BlockShot${weapon}`, [0, 0, 1]), 1, 0) !== 0,
  tellWeapon(context, event, weapon) {
    if (event === 'Fire') callWeapon(context, event, weapon, []);
    else callIn(context, `${event}${weapon}`, event === 'Shot' ? [0] : []);
  },
  rock: (context, direction) => callIn(context, 'RockUnit', impulseAlong(context, direction)),
  call(context, name, values) {
    const thread = callIn(context, name, values);
    if (!thread) return undefined;
    const out = values.map((value, index) => outputParameter(thread, index, value));
    return { isRunning: isAlive(thread), result: String(thread.result), out };
  },
};
