// The weapon in hand: swapping it, and its chain of attacks.
import { TICK_SECONDS } from '../../../common/clock';
import { quoted } from '../../../common/errors';
import { memoByIdentity } from '../../../common/memo';
import { rowNamesOf } from '../data-table';
import type { Attack } from '../tables/columns';
import { hasRow, isSameName, rowOf, type MountTables } from '../tables/tables';
import type { DummySim } from './dummies';
import type { Aim } from './swing';

/** An animation that plays once. */
export interface Playback {
  readonly row: string;
  /** From 0 to 1. */
  share: number;
}

export interface Arms {
  /** A row of the weapon table. */
  weapon: string | null;
  /** A row of the weapon use table. */
  swap: (Playback & { readonly stowed: string | null }) | null;
  /** A row of the combo rules. Each dummy is struck once by it. */
  attack: (Playback & { readonly struck: Set<DummySim>; isChained: boolean }) | null;
  aim: Aim;
  /** How far the mount is through its own attack. */
  mountAttackShare: number | null;
}

export function emptyArms(): Arms {
  const aim = { side: 1, outDegrees: 0, pitchDegrees: 0, highShare: 0.5 } as const;
  return { weapon: null, swap: null, attack: null, aim, mountAttackShare: null };
}

export function advancedShare(share: number, seconds: number): number {
  return share + TICK_SECONDS / Math.max(seconds, TICK_SECONDS);
}

const comboTypesOf = memoByIdentity((tables: MountTables) =>
  rowNamesOf(tables.attacks).map((row) => ({ row, type: rowOf(tables, 'attacks', row).ComboType })),
);

function firstAttackOf(tables: MountTables, weapon: string): string | undefined {
  const { ComboTypeMounted } = rowOf(tables, 'weapons', weapon);
  return comboTypesOf(tables).find(({ type }) => isSameName(type, ComboTypeMounted))?.row;
}

/** The rules of the attack that is playing, or else of the one that would. */
export function attackRulesOf({ weapon, attack }: Arms, tables: MountTables): Attack | undefined {
  const row = attack?.row ?? (weapon === null ? undefined : firstAttackOf(tables, weapon));
  return row === undefined ? undefined : rowOf(tables, 'attacks', row);
}

export function isMountedWeapon(tables: MountTables, weapon: string): boolean {
  return hasRow(tables.weapons, weapon) && rowOf(tables, 'weapons', weapon).CanUseWhenMounted;
}

/** Returns the reason if it is refused. */
export function equip(arms: Arms, tables: MountTables, weapon: string | null): string | undefined {
  if (weapon !== null && !isMountedWeapon(tables, weapon)) return `${weapon} cannot be used when mounted.`;
  const swapped = weapon ?? arms.weapon;
  if (weapon === arms.weapon || swapped === null) return undefined;
  Object.assign(arms, {
    weapon,
    attack: null,
    swap: { row: rowOf(tables, 'weapons', swapped).ItemSwapMounted, share: 0, stowed: arms.weapon },
  });
  return undefined;
}

/** The next usable weapon in the table. After the last it gives null, which is empty hands. */
export function nextWeapon({ weapon }: Arms, tables: MountTables): string | null {
  const usable = rowNamesOf(tables.weapons).filter((row) => isMountedWeapon(tables, row));
  return usable[weapon === null ? 0 : usable.indexOf(weapon) + 1] ?? null;
}

function play(row: string): Arms['attack'] {
  return { row, share: 0, struck: new Set(), isChained: false };
}

/** During an attack, it queues the next of the chain instead. Returns the reason if it is refused. */
export function beginAttack(arms: Arms, tables: MountTables, isInWater: boolean): string | undefined {
  if (arms.weapon === null) return 'No weapon is in hand. [Q] takes one.';
  const weapon = rowOf(tables, 'weapons', arms.weapon);
  const first = firstAttackOf(tables, arms.weapon);
  if (isInWater && !weapon.CanUseInWaterIfMounted) return `${arms.weapon} cannot be used in water.`;
  if (first === undefined) return `No combo rule has the ComboType ${quoted(weapon.ComboTypeMounted)}.`;
  if (arms.attack) arms.attack.isChained = true;
  else Object.assign(arms, { attack: play(first), swap: null });
  return undefined;
}

export function tickArms(arms: Arms, tables: MountTables): void {
  const { swap, attack, weapon } = arms;
  if (weapon !== null && !isMountedWeapon(tables, weapon)) Object.assign(arms, { weapon: null, attack: null });
  if (swap) swap.share = advancedShare(swap.share, rowOf(tables, 'weaponUses', swap.row).EquipSeconds);
  if (swap && swap.share >= 1) arms.swap = null;
  if (!attack || !arms.attack) return;
  const { Seconds, Next } = rowOf(tables, 'attacks', attack.row);
  if (attack.share >= 1) arms.attack = attack.isChained && hasRow(tables.attacks, Next) ? play(Next) : null;
  else attack.share = Math.min(advancedShare(attack.share, Seconds), 1);
}
