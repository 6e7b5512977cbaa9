// Writes the opened Warcraft map back, with the members that have changed.
import { sameBytes, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { isSigned, openMpq, readMember, replaceMembers, type Mpq } from '../../../common/mpq';
import type { Terrain } from '../terrain';
import type { ExportOptions, MapMembers, TerrainExport } from './format';
import { writeW3e } from './w3e';

function openedArchiveOf({ origin }: Terrain, name: string): Mpq {
  if (origin?.kind === 'w3e' && origin.archive) return openMpq({ name, bytes: origin.archive });
  throw new InputError(
    `${name}: only an opened map can be written back. Export a .w3e, and put that into a map of the same size.`,
  );
}

export function openedMembersOf(terrain: Terrain, name: string): MapMembers {
  const mpq = openedArchiveOf(terrain, name);
  return (member) => readMember(mpq, member);
}

function holds(mpq: Mpq, { name, bytes }: NamedBytes): boolean {
  const held = readMember(mpq, name);
  return held !== undefined && sameBytes(held, bytes);
}

/** Always patches the map as it was opened, so that it does not grow with each export. */
export function writeW3x(terrain: Terrain, name: string, { mapChanges }: ExportOptions = {}): TerrainExport {
  const mpq = openedArchiveOf(terrain, name);
  const w3e = writeW3e(terrain, name);
  const warnings = [...w3e.warnings, ...(mapChanges?.warnings ?? [])];
  const members = [{ name: 'war3map.w3e', bytes: w3e.bytes }, ...(mapChanges?.members ?? [])];
  const changed = members.filter((member) => !holds(mpq, member));
  if (changed.length === 0) return { bytes: mpq.file.bytes, warnings };
  const bytes = replaceMembers(mpq, changed);
  const written = openMpq({ name, bytes });
  if (!changed.every((member) => holds(written, member)))
    throw new InputError(`${name}: the map did not take the new terrain. Export a .w3e instead.`);
  if (isSigned(mpq.file.bytes)) warnings.push(`${name}: its signature was dropped, since no edit can keep it valid.`);
  warnings.push(
    `${name}: pathing, shadows and the minimap are as they were. Open it in the World Editor, recalculate shadows and save.`,
  );
  return { bytes, warnings };
}
