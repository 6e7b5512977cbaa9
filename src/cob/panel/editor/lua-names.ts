// What the engine offers a Lua script, for completion.
import type { Completion } from '@codemirror/autocomplete';

type Entry = readonly [name: string, parameters: string, help: string];

const CALL_INS: readonly Entry[] = [
  ['Create', '', 'Runs once, in a thread, as the unit appears.'],
  ['StartMoving', 'reversing', 'The unit sets off. It is no thread: start one to sleep.'],
  ['StopMoving', '', 'The unit halts. It is no thread.'],
  ['Activate', '', 'The unit is switched on. It is no thread.'],
  ['Deactivate', '', 'The unit is switched off. It is no thread.'],
  ['AimWeapon', 'weapon, heading, pitch', 'Turn toward the target, in radians. Return true to allow firing.'],
  ['AimFromWeapon', 'weapon', 'Return the piece that the weapon pivots on.'],
  ['QueryWeapon', 'weapon', 'Return the piece that shots leave from.'],
  ['FireWeapon', 'weapon', 'A salvo begins.'],
  ['Shot', 'weapon', 'One shot of a salvo leaves. It is no thread.'],
  ['EndBurst', 'weapon', 'A salvo is over. It is no thread.'],
  ['BlockShot', 'weapon, targetID, isUserTarget', 'Return true to hold fire, or else false.'],
  ['RockUnit', 'x, z', 'The unit recoils in this direction.'],
  ['HitByWeapon', 'x, z, weaponDefID, damage', 'The unit is hit. It may return the damage to take.'],
  ['Killed', 'recentDamage, maxHealth', 'The unit dies. Return the wreck type.'],
  ['StartBuilding', 'heading, pitch', 'Building begins. A factory gets no angles.'],
  ['StopBuilding', '', 'Building ends.'],
  ['QueryNanoPiece', '', 'Return the piece that the build spray leaves from.'],
  ['QueryBuildInfo', '', 'Return the piece that a factory builds on.'],
];

const FUNCTIONS: readonly Entry[] = [
  ['piece', 'name, …', "The numbers of the model's pieces."],
  ['include', 'file', 'Runs a file of the scripts folder, with the globals of this script.'],
  ['Turn', 'piece, axis, radians, speed', 'Without a speed, at once.'],
  ['Move', 'piece, axis, elmos, speed', 'Without a speed, at once.'],
  ['Spin', 'piece, axis, speed, acceleration', 'Radians a second, and how many of those it gains a frame.'],
  ['StopSpin', 'piece, axis, deceleration', 'Without a deceleration, at once.'],
  ['WaitForTurn', 'piece, axis', 'Pauses the thread until the turn is over.'],
  ['WaitForMove', 'piece, axis', 'Pauses the thread until the move is over.'],
  ['Sleep', 'milliseconds', 'Pauses the thread for a frame in every whole 33, and at least for one.'],
  ['StartThread', 'function, …', 'Runs it at once, up to its first pause, with the mask of this thread.'],
  ['Signal', 'mask', 'Ends the paused threads whose mask shares a bit with this, or is this very table.'],
  ['SetSignalMask', 'mask', 'A number or a table, for Signal to find this thread by.'],
  ['Show', 'piece', 'Shows the piece.'],
  ['Hide', 'piece', 'Hides the piece, but not its children.'],
  ['EmitSfx', 'piece, effect', 'One of SFX, or the name of an effect.'],
  ['Explode', 'piece, flags', 'A sum of SFX.SHATTER, SFX.SMOKE and the like.'],
  ['GetUnitValue', 'id, …', 'One of COB, such as COB.CURRENT_SPEED.'],
  ['SetUnitValue', 'id, value', 'One of COB, such as COB.INBUILDSTANCE.'],
];

export const LUA_CALL_INS: readonly Completion[] = CALL_INS.map(([label, parameters, info]) => ({
  label,
  detail: 'call-in',
  info,
  apply: `${label}(${parameters})`,
}));

export const LUA_FUNCTIONS: readonly Completion[] = FUNCTIONS.map(([label, parameters, info]) => ({
  label,
  detail: `(${parameters})`,
  info,
}));

const FIELDS = {
  math: 'abs acos asin atan atan2 ceil clamp cos deg floor max min pi rad random sin sqrt tan',
  COB: 'ACTIVATION ARMORED BUGGER_OFF BUILD_PERCENT_LEFT BUSY CURRENT_SPEED HEADING HEALTH INBUILDSTANCE IN_WATER MAX_SPEED UPRIGHT YARD_OPEN',
  SFX: 'BLACK_SMOKE BUBBLE CEG DETONATE_WEAPON EXPLODE FALL FIRE FIRE_WEAPON NONE NO_HEATCLOUD SHATTER SMOKE VTOL WAKE WHITE_SMOKE',
  UnitScript: 'GetPiecePosDir GetPieceRotation GetPieceTranslation IsInMove IsInSpin IsInTurn ShowFlare',
  Spring:
    'Echo GetGameFrame GetGroundHeight GetUnitHeading GetUnitHealth GetUnitPiecePosDir GetUnitPosition GetUnitVelocity UnitScript',
};

/** The fields that scripts use most. */
export const LUA_TABLES = new Map(Object.entries(FIELDS).map(([table, names]) => [table, names.split(' ')]));
