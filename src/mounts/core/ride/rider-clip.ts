// Looks the rider's animation up in the tables, as the animation index of Funcom's Mounts page lays out.
import { TICKS_PER_SECOND } from '../../../common/clock';
import type { GaitName, RiderClip } from '../body';
import type { Animal } from '../tables/columns';
import { activeSaddleOf } from '../tables/saddles';
import { rowOf, type MountTables } from '../tables/tables';
import { PHASE_SECONDS } from './rider';
import type { Ride } from './state';

const IDLE_TICKS = 4 * TICKS_PER_SECOND;

export interface ClipInUse {
  readonly clip: RiderClip;
  /** From 0 to 1. A clip of locomotion goes by the stride instead. */
  readonly share: number;
  /** Of the mount table, where the clip comes from there. */
  readonly column?: keyof Animal;
}

export function riderClipOf({ rider, arms, tick }: Ride, gait: GaitName, tables: MountTables): ClipInUse {
  const { animal } = activeSaddleOf(tables);
  const { phase, phaseSeconds } = rider;
  const from = (column: keyof Animal, share: number): ClipInUse => ({
    clip: animal[column] as RiderClip,
    share,
    column,
  });
  if (phase === 'onFoot') return { clip: 'OnFoot', share: 0 };
  if (phase !== 'mounted' && phase !== 'halting') {
    const share = Math.min(phaseSeconds / PHASE_SECONDS[phase], 1);
    return phase === 'thrown'
      ? { clip: 'Thrown', share }
      : from(phase === 'mounting' ? 'RiderMount' : 'RiderDismount', share);
  }
  if (arms.mountAttackShare !== null) return from('RiderBrace', arms.mountAttackShare);
  if (arms.swap)
    return { clip: rowOf(tables, 'weaponUses', arms.swap.row).RiderEquip as RiderClip, share: arms.swap.share };
  if (gait !== 'Stand') return from(`Rider${gait}`, 0);
  const idles = animal.RiderIdles.split(',') as RiderClip[];
  const clip = idles[arms.attack ? 0 : Math.floor(tick / IDLE_TICKS) % idles.length]!;
  return { clip, share: (tick % IDLE_TICKS) / IDLE_TICKS, column: 'RiderIdles' };
}
