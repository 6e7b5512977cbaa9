import { MAX_WEAPONS, OLD_WEAPON_NAMES } from '../program';

/** A function that the engine calls by name. */
export interface CallIn {
  readonly name: string;
  readonly parameters: readonly string[];
  readonly help: string;
}

const TABLE: readonly (readonly [name: string, parameters: string, help: string])[] = [
  ['Create', '', 'Runs once, as the unit appears.'],
  ['SetMaxReloadTime', 'time', 'Follows Create, with the longest reload in frames × 30.'],
  ['StartMoving', 'reversing', 'The unit sets off.'],
  ['StopMoving', '', 'The unit halts.'],
  ['MoveRate0', '', 'A hovering aircraft enters its slowest band of speed.'],
  ['MoveRate1', '', 'A hovering aircraft enters its second band of speed.'],
  ['MoveRate2', '', 'A hovering aircraft enters its third band of speed.'],
  ['MoveRate3', '', 'A hovering aircraft enters its fastest band of speed.'],
  ['Activate', '', 'The unit is switched on.'],
  ['Deactivate', '', 'The unit is switched off.'],
  ['AimWeapon1', 'heading pitch', 'Turn toward the target: positive is left and up. Return 1 to allow firing.'],
  ['AimFromWeapon1', 'piecenum', 'Assign the piece that the weapon pivots on.'],
  ['QueryWeapon1', 'piecenum', 'Assign the piece that shots leave from.'],
  ['FireWeapon1', '', 'A salvo begins.'],
  ['Shot1', 'zero', 'One shot of a salvo leaves.'],
  ['EndBurst1', '', 'A salvo is over.'],
  ['BlockShot1', 'unit block userTarget', 'Assign 1 to block to hold fire at this unit.'],
  ['TargetWeight1', 'unit weight', 'Assign the weight of this unit as a target, × 65536.'],
  ['RockUnit', 'z x', 'The unit recoils. The direction is × 500.'],
  ['HitByWeapon', 'z x', 'The unit is hit. The direction is × 500.'],
  ['HitByWeaponId', 'z x weapon damage', 'Replaces HitByWeapon. Damage is × 100; return the percentage to take.'],
  ['Killed', 'severity corpsetype', 'The unit dies. Severity is a percentage of full health; return the wreck type.'],
  ['StartBuilding', 'heading pitch', 'Building begins. A factory gets no angles.'],
  ['StopBuilding', '', 'Building ends.'],
  ['QueryNanoPiece', 'piecenum', 'Assign the piece that the build spray leaves from.'],
  ['QueryBuildInfo', 'piecenum', 'Assign the piece that a factory builds on.'],
  ['SetDirection', 'angle', 'The wind has turned.'],
  ['SetSpeed', 'value', 'Gives the wind × 3000, or the extraction × 500.'],
  ['Go', '', 'An extractor starts work.'],
  ['setSFXoccupy', 'kind', 'The ground has changed: 0 none, 1 and 2 water, 4 land.'],
  ['BeginTransport', 'height', 'A passenger is taken up. Its height is × 65536.'],
  ['QueryTransport', 'piecenum height', 'Assign the piece that carries a passenger.'],
  ['TransportPickup', 'unit', 'Load this unit.'],
  ['TransportDrop', 'unit position', 'Unload this unit at a packed x and z.'],
  ['StartUnload', '', 'Unloading begins.'],
  ['EndTransport', '', 'Unloading is over.'],
  ['QueryLandingPadCount', 'count', 'Assign the number of landing pads.'],
  ['QueryLandingPad', 'piecenum', 'Assign a piece to each parameter, one for each pad.'],
  ['Falling', '', 'The unit has been dropped.'],
  ['Landed', '', 'The unit has reached the ground after a drop.'],
];

/** Those of weapons are listed for weapon 1. */
export const CALL_INS: readonly CallIn[] = TABLE.map(([name, parameters, help]) => ({
  name,
  parameters: parameters ? parameters.split(' ') : [],
  help,
}));

function spellingsOf({ name }: CallIn): string[] {
  if (!name.endsWith('1') || name.startsWith('MoveRate')) return [name];
  const numbered = Array.from({ length: MAX_WEAPONS }, (_, index) => `${name.slice(0, -1)}${index + 1}`);
  if (!name.endsWith('Weapon1')) return numbered;
  return [...numbered, ...OLD_WEAPON_NAMES.map((ordinal) => name.replace('Weapon1', ordinal))];
}

const SPELLINGS = new Map(CALL_INS.flatMap(spellingsOf).map((name) => [name.toLowerCase(), name]));

/** The engine's exact spelling of a call-in that is written in any case, or undefined for any other name. */
export function canonicalCallIn(name: string): string | undefined {
  return SPELLINGS.get(name.toLowerCase());
}
